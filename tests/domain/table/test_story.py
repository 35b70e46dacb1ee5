"""What an audit tells of a game that passes: what was proved, who signed, and what a director or the host did."""

import pytest

from decklog.domain.games.registry import find_game
from decklog.domain.log.chance import commit
from decklog.domain.log.notes import Signer
from decklog.domain.log.step import by_host
from decklog.domain.rules.options import configure
from decklog.domain.table import events as ev
from decklog.domain.table import referee
from decklog.domain.table.audit import audit
from decklog.domain.table.step_writer import StepWriter, created
from decklog.domain.table.terms import Clock, Committed, Terms
from decklog.services.application.unit_of_work import new_id, salt
from support.cli import Decklog
from support.honest import SECRET
from support.signing import Device
from support.tampering import resealed

HOST = Signer(bytes(32))
DEE = "dee"


class Game:
    """A game of Shanghaien whose seats have these devices, or None for no key."""

    def __init__(self, *devices, clock=None):
        game, self.devices = find_game("shanghaien"), list(devices) or [None, None]
        terms = Terms(clock, signed=bool(devices))
        first = created(new_id(), game, configure(game.options, {}), Committed(commit(SECRET)), terms)
        self.writer = StepWriter.opening(first, SECRET, 1000, salt)
        for seat, device in enumerate(self.devices):
            self.writer.enter(referee.join(self.writer.table, seat, f"player {seat}", "luck", device and device.key))

    def host(self, *events):
        return [self.writer.enter(by_host(event)).step.n for event in events]

    def move(self, seat, move):
        entry, device = referee.move(self.writer.table, seat, move), self.devices[seat]
        self.writer.enter(entry, device and device.signed(self.writer.table, entry))

    def change_key(self, seat, *, signed):
        table, new = self.writer.table, Device()
        fields = self.devices[seat].sign("key", table.id, seat, table.version, table.head, new.key) if signed else {}
        self.devices[seat] = new
        return self.host(ev.KeyChanged(seat, **fields | {"key": new.key}))[0]

    def record(self):
        self.move(0, "resign")
        return resealed([link.line for link in self.writer.links], [], HOST)

    def verdict(self):
        verdict = audit(self.record(), HOST.verifier).verdict
        assert verdict.ok, verdict.problem
        return verdict


def test_a_plain_game_has_no_intervention_and_says_that_nobody_signed():
    verdict = Game().verdict()
    assert (verdict.interventions, verdict.caveats) == ([], [])
    assert verdict.proved == [
        f"The hash chain of 6 steps is unbroken, and is sealed by {HOST.verifier.name}.",
        "Every move is legal, and the scores follow from the moves.",
        "Each card and die follows from the secret that the host committed to before play.",
        "No player signed a move, so who made each one rests on the host's word.",
    ]


def test_each_intervention_is_listed_at_its_step_and_those_that_matter_are_summed_up():
    game = Game(clock=Clock(1000, on_timeout="default"))
    game.writer.now += 5000
    events = (
        ev.Outage(5000),
        ev.Looked(DEE),
        ev.Looked(DEE),
        ev.Paused(DEE),
        ev.Resumed(DEE),
        ev.TimeGiven(DEE, 1, 9000),
    )
    steps = game.host(*events, ev.TokenReplaced(DEE, 1))
    game.writer.now += 1000
    steps.append(game.writer.table.version + 1)
    game.writer.run_clocks()
    verdict = game.verdict()
    kinds = ["outage", "look", "look", "pause", "resume", "time", "token", "default-move"]
    assert [(each.step, each.kind) for each in verdict.interventions] == list(zip(steps, kinds, strict=True))
    assert verdict.interventions[5].told == "A director gives South 9 s."
    assert verdict.caveats == [
        "A director or the host could have changed a result, with 1 outage, 2 looks at hidden cards, 1 pause, "
        "1 gift of time, 1 change of a player's token and 1 default move."
    ]


def test_a_signed_game_prints_each_key_and_names_a_seat_that_has_none():
    game = Game(north := Device(), None)
    game.move(0, "throw")
    verdict = game.verdict()
    assert verdict.proved[3:] == [f"North (seat 0) signed 2 moves with the key {north.key}"]
    assert verdict.caveats == ["South (seat 1) has joined without a key, so those moves rest on the host's word."]


@pytest.mark.parametrize("signed", [True, False])
def test_moves_after_a_change_of_key_rest_on_the_hosts_word_unless_the_old_key_signed_it(signed):
    game = Game(Device(), Device())
    n = game.change_key(0, signed=signed)
    verdict = game.verdict()
    assert verdict.proved[4].endswith(f"in step {n}: {game.devices[0].key}")
    assert [(each.step, each.kind) for each in verdict.interventions] == ([] if signed else [(n, "key")])
    assert [f"From step {n} on, the moves of North" in each for each in verdict.caveats] == (
        [] if signed else [True, False]
    )


def test_the_command_prints_a_few_of_each_kind_and_counts_the_rest(tmp_path):
    game = Game()
    *_, paused, _ = game.host(*[ev.Looked(DEE)] * 40, ev.Paused(DEE), ev.Resumed(DEE))
    (record := tmp_path / "game.jsonl").write_bytes(bytes(game.record()))
    decklog = Decklog(tmp_path / "nowhere")
    printed = decklog("audit", record).prose
    assert printed.count("A director looks") == 5
    assert f"step {paused}: A director pauses the game." in printed
    assert "In all there are 40 looks at hidden cards." in printed
    assert len(decklog("audit", record, "--json").line["interventions"]) == 42
