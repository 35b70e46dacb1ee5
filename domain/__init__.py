"""Rules, logs and their checks. Pure: no I/O, clock, global randomness or framework."""
