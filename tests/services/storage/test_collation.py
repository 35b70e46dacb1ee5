"""PostgreSQL orders text by the database's language. In Danish, "aa" comes after "z"."""

import pytest
from sqlalchemy import text

from decklog.services.application.games import play
from decklog.services.application.streams import StoredGame
from decklog.services.bootstrap import open_host
from decklog.services.settings import Settings
from support.data import missing


@pytest.fixture
def danish(tmp_path, postgres):
    if int(postgres.sql("SHOW server_version_num")[0][0]) < 150_000:
        missing("PostgreSQL 15 or later, for a database with an ICU collation")
    options = "TEMPLATE template0 LOCALE_PROVIDER icu ICU_LOCALE 'da'"
    with postgres.database(options) as url, open_host(Settings(tmp_path / "home", url)) as host:
        yield host


def test_every_short_id_is_found_in_a_danish_database(danish, monkeypatch):
    assert danish.read(lambda session: session.store.db.value(text("SELECT 'aa' > 'z'")))
    ids = [start.ljust(32, "0") for start in ("aa", "1aa", "2aaaa", "3faa", "4a", "5" + "a" * 31, "f" * 32)]
    monkeypatch.setattr(play, "new_id", iter(ids).__next__)
    for _ in ids:
        danish.write(lambda uow: play.create(uow, "shanghaien", {}))

    def found(prefix):
        return danish.read(lambda session: session.ids_starting(StoredGame, prefix))

    assert [each[:end] for each in ids for end in range(1, 33) if found(each[:end]) != [each]] == []
