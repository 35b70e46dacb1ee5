"""Stores as the first release left them."""

import sqlite3
from contextlib import closing

import sqlalchemy as sa
from alembic import command
from alembic.config import Config


def copy_unmigrated(file, url):
    """Puts the same rows in PostgreSQL, under the first release's schema."""
    target = sa.create_engine(url.replace("postgresql:", "postgresql+psycopg:"), poolclass=sa.NullPool)
    with target.begin() as there, closing(sqlite3.connect(file)) as here:
        config = Config(attributes={"connection": there})
        config.set_main_option("script_location", "decklog.migrations:")
        command.upgrade(config, "0001")
        tables = sa.MetaData()
        tables.reflect(there)
        there.execute(sa.text("DELETE FROM host"))
        here.row_factory = sqlite3.Row
        for name in tables.tables.keys() - {"alembic_version"}:
            if rows := [dict(row) for row in here.execute(f"SELECT * FROM {name}")]:
                there.execute(tables.tables[name].insert(), rows)
