"""The host's settings, which come from environment variables."""

import os
import re
from pathlib import Path
from typing import Self

from msgspec import Struct
from platformdirs import user_data_path

from .problems import Problem


class Settings(Struct, frozen=True):
    home: Path
    database_url: str | None = None
    redis_url: str | None = None
    rate_limit: int | None = None
    log_level: str = "info"

    @classmethod
    def from_environment(cls) -> Self:
        home, limit = os.environ.get("DECKLOG_HOME"), os.environ.get("DECKLOG_RATE_LIMIT")
        level = (os.environ.get("DECKLOG_LOG_LEVEL") or "info").lower()
        if limit and not re.fullmatch("[1-9][0-9]{0,8}", limit):
            raise Problem("bad-request", "DECKLOG_RATE_LIMIT is a number of requests in ten seconds.")
        if level not in ("debug", "info", "warning", "error"):
            raise Problem("bad-request", "DECKLOG_LOG_LEVEL is debug, info, warning or error.")
        return cls(
            Path(home).expanduser() if home else user_data_path("decklog"),
            os.environ.get("DECKLOG_DATABASE_URL") or None,
            os.environ.get("DECKLOG_REDIS_URL") or None,
            int(limit) if limit else None,
            level,
        )

    @property
    def key_file(self) -> Path:
        return self.home / "signing.key"

    @property
    def sqlite_file(self) -> Path:
        return self.home / "decklog.sqlite3"
