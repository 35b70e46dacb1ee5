"""Where this host keeps its things."""

import os
from pathlib import Path
from typing import Self

from msgspec import Struct
from platformdirs import user_data_path


class Settings(Struct, frozen=True):
    home: Path
    database_url: str | None = None
    redis_url: str | None = None

    @classmethod
    def from_environment(cls) -> Self:
        home = os.environ.get("DECKLOG_HOME")
        return cls(
            Path(home).expanduser() if home else user_data_path("decklog"),
            os.environ.get("DECKLOG_DATABASE_URL") or None,
            os.environ.get("DECKLOG_REDIS_URL") or None,
        )

    @property
    def key_file(self) -> Path:
        return self.home / "signing.key"

    @property
    def sqlite_file(self) -> Path:
        return self.home / "decklog.sqlite3"
