"""All SQL: the event store, the repositories and the projections, on SQLite or PostgreSQL."""
