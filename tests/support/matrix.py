"""The tamper matrix: each forgery of a game, and what catches it. docs/verifying.md tells this table in words.

Forgeries of a ledger are in test_forged_ledger.py and test_watched_ledger.py, and those of a tournament in
tests/services/files.
"""

from collections.abc import Callable
from typing import NamedTuple

from support import forgeries as f
from support.honest import KINDS
from support.tampering import resealed

RECORD, RECEIPT = "the record alone", "a receipt"
SEAL = "no step: the whole chain is new, and the old seal does not fit it"


class Row(NamedTuple):
    """A forgery, and the step at fault without the host's key and with it. Steps are named as `Honest` names them.

    `needs` is what it takes to catch the host, and `problem` what is then said. A record that passes alone has an
    intervention of the kind `named`. With `needs_rules`, only a checker that knows the rules can catch the host.
    """

    forge: Callable
    without_key: str
    with_key: str | None
    needs: str
    problem: str
    named: str | None = None
    needs_rules: bool = False

    @property
    def signed(self):
        """Whether it works on an `Honest` game that is signed."""
        return self in SIGNED_MATRIX

    def by_the_host(self, honest):
        """The forged record, sealed with the host's own key."""
        return resealed(self.forge(honest), honest.names, honest.signer)


MATRIX = [
    Row(f.die, "throw", "throw", RECORD, "not what chance gave"),
    Row(f.card, "deal", "deal", RECORD, "not what chance gave"),
    Row(f.card_and_play, "deal", "deal", RECORD, "not what chance gave"),
    Row(f.move, "turn", "turn", RECORD, "not what the rules give", needs_rules=True),
    Row(f.move_and_play, SEAL, "turn", RECEIPT, "and the sealed log has 'seat 0"),
    Row(f.illegal_move, "turn", "turn", RECORD, "is not allowed", needs_rules=True),
    Row(f.seat, "turn", "turn", RECORD, "is not allowed", needs_rules=True),
    Row(f.score, "last", "last", RECORD, "not what the rules give", needs_rules=True),
    Row(f.option_and_play, SEAL, "opening", RECEIPT, "another history"),
    Row(f.time, "turn", "turn", RECEIPT, "another history"),
    Row(f.time_backwards, "turn", "turn", RECORD, "an earlier one"),
    Row(f.move_dropped, "turn", "turn", RECORD, "is not allowed", needs_rules=True),
    Row(f.look_dropped, "look", "look", RECEIPT, "another history"),
    Row(f.move_doubled, "after_turn", "after_turn", RECORD, "is not allowed", needs_rules=True),
    Row(f.look_doubled, "after_look", "after_look", RECEIPT, "contradict"),
    Row(f.moves_swapped, "turn", "turn", RECORD, "is not allowed", needs_rules=True),
    Row(f.joins_swapped, "join", "join", RECEIPT, "other entropy"),
    Row(f.draw_added, "turn", "turn", RECORD, "no draw was due", needs_rules=True),
    Row(f.look_added, "turn", "turn", RECEIPT, "and the sealed log has 'seat None", named="look"),
    Row(f.end_cut, "turn", "turn", RECORD, "never revealed"),
    Row(f.end_cut_and_aborted, SEAL, "turn", RECEIPT, "contradict", named="abort"),
    Row(f.secret, "last", "last", RECORD, "not the one that the host committed to"),
    Row(f.commitment_and_secret, "opening", "first_draw", RECORD, "not what chance gave"),
    Row(f.seed_and_play, SEAL, "opening", RECEIPT, "another history"),
    Row(f.entropy, "join", "first_draw", RECORD, "not what chance gave"),
    Row(f.entropy_and_play, SEAL, "join", RECEIPT, "other entropy"),
    Row(f.players_swapped, "join", "join", RECEIPT, "another history"),
    Row(f.duplicate_key, "turn", "turn", RECORD, "a key is doubled"),
    Row(f.called_scripted, "opening", "opening", RECORD, "claims to be an import"),
    Row(f.imported_with_its_id, SEAL, "opening", RECORD, "its id is not the hash"),
    Row(f.imported, SEAL, None, RECEIPT, "None of the receipts is for this log"),
    Row(f.token_replaced_and_used, SEAL, "turn", RECEIPT, "contradict", named="token"),
    Row(f.player_looks, "turn", "turn", RECORD, "Nobody directs their own game", needs_rules=True),
    Row(f.player_gives_herself_a_day, "turn", "turn", RECORD, "Nobody directs their own game", needs_rules=True),
    Row(f.player_resigns_for_the_other, "turn", "turn", RECORD, "Nobody directs their own game", needs_rules=True),
    Row(f.player_aborts, "turn", "turn", RECORD, "Nobody directs their own game", needs_rules=True),
    Row(f.director_resigns_for_a_player, "turn", "turn", RECORD, "Only a tournament resigns", needs_rules=True),
    Row(f.one_player_in_two_seats, "second_join", "second_join", RECORD, "has seat 0", needs_rules=True),
]

_NO_SIGNATURE, _NOT_SIGNED = "cannot move without its signature", "has not signed this move"

SIGNED_MATRIX = [
    Row(f.invented_unsigned, "turn", "turn", RECORD, _NO_SIGNATURE),
    Row(f.invented_and_signed_by_the_host, "turn", "turn", RECORD, _NOT_SIGNED),
    Row(f.resignation_invented, "turn", "turn", RECORD, _NO_SIGNATURE),
    Row(f.invented_with_a_replaced_token, "after_turn", "after_turn", RECORD, _NO_SIGNATURE),
    Row(f.signed_text_altered, "turn", "turn", RECORD, _NOT_SIGNED),
    Row(f.move_altered_beside_its_text, "turn", "turn", RECORD, "not what the rules give", needs_rules=True),
    Row(f.replayed_from_earlier, "repeated", "repeated", RECORD, "The signature is for step"),
    Row(f.moved_to_another_game, "opening", "first_move", RECORD, _NOT_SIGNED),
    Row(f.signed_for_another_game, "turn", "turn", RECORD, _NOT_SIGNED),
    Row(f.key_swapped, "join", "first_move", RECORD, _NOT_SIGNED),
    Row(f.key_swapped_and_play, SEAL, "join", RECEIPT, "another key for the seat"),
    Row(f.key_changed_by_the_host, SEAL, "turn", RECEIPT, "contradict", named="key"),
    Row(f.key_change_signed_by_the_host, "turn", "turn", RECORD, "has not signed this change of key"),
    Row(f.signatures_stripped, "first_move", "first_move", RECORD, _NO_SIGNATURE),
    Row(f.signatures_and_keys_stripped, "join", "join", RECEIPT, "another key for the seat"),
]


def cases():
    """Each kind of game with each row. Only Shanghaien has dice, and signatures are the same in every game."""
    unsigned = [(kind, row) for kind in KINDS for row in MATRIX if row.forge is not f.die or kind == "shanghaien"]
    return unsigned + [(kind, row) for kind in ("shanghaien", "tichu") for row in SIGNED_MATRIX]
