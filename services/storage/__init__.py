"""The event store: one code path for SQLite and PostgreSQL."""
