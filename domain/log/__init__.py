"""The parts that all logs share: hash-chained steps, verifiable randomness, signed notes and exported records."""
