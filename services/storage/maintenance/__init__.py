"""Looking after a store: its projections, its backups, its move to PostgreSQL and its players."""
