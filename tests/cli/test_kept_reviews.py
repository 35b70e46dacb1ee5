"""A finished review is kept in the store, for as long as its game and the code stay the same."""

from msgspec import json
from msgspec.structs import replace

from decklog.domain.study.review import Review
from decklog.services.application import checksums
from decklog.services.application.games.reviews import keep_review, kept_review
from decklog.services.bootstrap import open_host
from decklog.services.settings import Settings

REVIEW = Review([], [], "A review that no bot would make.")


def test_a_kept_review_is_shown_until_the_game_or_the_code_changes(decklog, monkeypatch):
    game = decklog.simulated("jolly-roger")
    with open_host(Settings(home=decklog.home)) as host:
        table = host.read(lambda session: session.game(game).table)

        def kept(last):
            return host.read(lambda session: kept_review(session, last))

        assert kept(table) is None
        keep_review(host, table, Review([], []))
        keep_review(host, table, REVIEW)
        assert kept(table) == json.encode(REVIEW)
        assert decklog("review", game, "--json").line["caveat"] == REVIEW.caveat
        assert kept(replace(table, head="0" * 64)) is None
        monkeypatch.setattr(checksums, "_code_digest", lambda: b"an upgrade")
        assert kept(table) is None
