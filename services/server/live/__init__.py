"""One serving process: the host, made safe to use from an event loop."""
