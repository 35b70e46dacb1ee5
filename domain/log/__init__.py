"""What every log has in common: chained steps, chance, signed notes and records."""
