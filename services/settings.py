"""The host's settings, which come from environment variables."""

import os
import re
from pathlib import Path
from typing import Self

from msgspec import Struct, structs
from platformdirs import user_data_path

from .problems import Problem


class Limits(Struct, frozen=True):
    """What keeps abandoned games from piling up. `DECKLOG_` and a field's name in capitals sets that field."""

    open_tables: int = 500
    bot_seats: int = 1000
    expiry_seconds: int = 7 * 24 * 3600
    absence_seconds: int = 30 * 60


class Settings(Struct, frozen=True):
    home: Path
    database_url: str | None = None
    redis_url: str | None = None
    rate_limit: int | None = None
    log_level: str = "info"
    limits: Limits = Limits()

    @classmethod
    def from_environment(cls) -> Self:
        home = os.environ.get("DECKLOG_HOME")
        level = (os.environ.get("DECKLOG_LOG_LEVEL") or "info").lower()
        if level not in ("debug", "info", "warning", "error"):
            raise Problem("bad-request", "DECKLOG_LOG_LEVEL is debug, info, warning or error.")
        return cls(
            Path(home).expanduser() if home else user_data_path("decklog"),
            os.environ.get("DECKLOG_DATABASE_URL") or None,
            os.environ.get("DECKLOG_REDIS_URL") or None,
            _number("DECKLOG_RATE_LIMIT"),
            level,
            Limits(*(_number(f"DECKLOG_{name.upper()}") or usual for name, usual in structs.asdict(Limits()).items())),
        )

    @property
    def key_file(self) -> Path:
        return self.home / "signing.key"

    @property
    def watched_folder(self) -> Path:
        return self.home / "watched"

    @property
    def sqlite_file(self) -> Path:
        return self.home / "decklog.sqlite3"


def _number(variable: str) -> int | None:
    text = os.environ.get(variable)
    if text and not re.fullmatch("[1-9][0-9]{0,8}", text):
        raise Problem("bad-request", f"{variable} must be a whole number from 1 to 999999999.")
    return int(text) if text else None
