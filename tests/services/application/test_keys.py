import pytest

from decklog.services.bootstrap import open_host
from decklog.services.problems import Problem
from decklog.services.settings import Settings
from support.games import finished


def test_the_key_is_made_once_and_only_its_owner_can_read_it_or_the_store(host):
    key = str(host.signer.verifier)
    with open_host(host.settings) as again:
        assert str(again.signer.verifier) == key
    assert {file.stat().st_mode & 0o777 for file in host.settings.home.iterdir()} == {0o600}


def test_a_missing_key_is_reported_and_not_replaced(host):
    finished(host)
    host.settings.key_file.unlink()
    with open_host(host.settings) as again, pytest.raises(Problem, match="is missing"):
        finished(again)
    assert not host.settings.key_file.exists()


def test_another_stores_key_is_refused(host, tmp_path):
    finished(host)
    with open_host(Settings(tmp_path / "other")) as other:
        host.settings.key_file.write_text(other.signer.export())
    with open_host(host.settings) as again, pytest.raises(Problem, match="not the key of this store"):
        finished(again)
