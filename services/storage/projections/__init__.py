"""Read models: tables that are derived from the logs, and can be rebuilt."""
