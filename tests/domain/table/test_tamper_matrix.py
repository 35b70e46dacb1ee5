"""Every forgery, on every game, by every kind of forger."""

import json
from functools import cache

import pytest
from msgspec.structs import replace

from decklog.domain.log.canonical import canonical
from decklog.domain.log.chain import EDITED
from decklog.domain.log.notes import Signer
from decklog.domain.log.receipts import read_receipts
from decklog.domain.log.record import Record
from decklog.domain.table.audit import SCRIPTED, audit
from decklog.services.bootstrap import open_host
from decklog.services.settings import Settings
from support import forgeries as f
from support.honest import KINDS, ONE_LOOK, Honest, streamed
from support.matrix import RECEIPT, RECORD, SEAL, cases
from support.tampering import edited, resealed, under_old_seal

IMPOSTOR = Signer(bytes(32))


def cells(needs=None):
    found = [(kind, row) for kind, row in cases() if needs in (None, row.needs)]
    return pytest.mark.parametrize(("kind", "row"), found, ids=[f"{kind}-{row.forge.__name__}" for kind, row in found])


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    with open_host(Settings(tmp_path_factory.mktemp("matrix") / "home")) as host:
        yield cache(lambda kind, signed: Honest(host, kind, signed))


def verdict(honest, record, receipts=(), pinned=True):
    held = read_receipts("".join(honest.signer.sign(receipt.text) for receipt in receipts)) if receipts else ()
    return audit(Record.split(bytes(record)), honest.signer.verifier if pinned else None, receipts=held).verdict


def step(honest, name):
    return name and getattr(honest, name)


@pytest.mark.parametrize(("kind", "signed"), [*((kind, False) for kind in KINDS), ("tichu", True)])
def test_the_forgers_tools_alone_do_no_harm(games, kind, signed):
    honest = games(kind, signed=signed)
    kept, remade = (
        under_old_seal(honest, honest.lines, honest.names),
        resealed(honest.lines, honest.names, honest.signer),
    )
    for record in (honest.record, kept, remade):
        found = verdict(honest, record, honest.receipts)
        assert (found.ok, found.caveats) == (True, [ONE_LOOK])
    assert (honest.throw is not None) == (kind == "shanghaien")


@cells()
def test_a_forger_without_a_key_is_caught_by_the_record(games, kind, row):
    honest = games(kind, signed=row.signed)
    found = verdict(honest, under_old_seal(honest, row.forge(honest), honest.names), pinned=False)
    assert not found.ok
    if row.without_key is SEAL:
        assert "seal" in found.problem
    else:
        assert found.step == step(honest, row.without_key), found.problem


@cells()
def test_a_forger_with_another_key_is_caught_once_ours_is_pinned(games, kind, row):
    honest = games(kind, signed=row.signed)
    record = resealed(row.forge(honest), honest.names, IMPOSTOR)
    found, unpinned = verdict(honest, record), verdict(honest, record, pinned=False)
    assert not found.ok
    if "not by the key that you gave" not in found.problem:
        assert replace(found, caveats=[]) == replace(unpinned, caveats=[])
        assert found.caveats == [EDITED] or (found.caveats == [] and found == unpinned)
    if row.forge is f.illegal_move:
        assert (found.caveats, unpinned.caveats) == ([EDITED], [])
    if row.needs is RECORD:
        assert (unpinned.ok, unpinned.step) == (False, step(honest, row.with_key))
    else:
        assert unpinned.ok
        assert "you gave no key" in unpinned.caveats[0]
        assert not verdict(honest, record, honest.receipts, pinned=False).ok


@cells(RECORD)
def test_the_host_is_caught_by_the_record(games, kind, row):
    honest = games(kind, signed=row.signed)
    found = verdict(honest, row.by_the_host(honest))
    assert (found.ok, found.step) == (False, step(honest, row.with_key)), found.problem
    assert row.problem in found.problem
    assert EDITED not in found.caveats


@cells(RECEIPT)
def test_the_host_is_caught_by_a_receipt_and_not_without(games, kind, row):
    honest = games(kind, signed=row.signed)
    record = row.by_the_host(honest)
    alone = verdict(honest, record)
    assert alone.ok
    assert not row.named or [each.kind for each in alone.interventions] == ["look", row.named]
    found = verdict(honest, record, honest.receipts)
    assert (found.ok, found.step) == (False, step(honest, row.with_key)), found.problem
    assert row.problem in found.problem
    if row.with_key:
        receipt, seal = map(honest.signer.verifier.open, found.evidence)
        assert receipt in [each.text for each in honest.receipts]
        assert seal == honest.signer.verifier.open(json.loads(record.closing)["seal"])
    assert not verdict(honest, record, honest.receipts[-1:]).ok, "one late receipt covers all that came before"


@pytest.mark.parametrize("kind", KINDS)
class TestOtherForgeries:
    @pytest.mark.parametrize(
        ("forge", "name", "problem"),
        [(f.move_and_play, "turn", "and the sealed log has"), (f.entropy_and_play, "join", "other entropy")],
    )
    def test_logging_another_thing_than_was_sent_needs_the_senders_receipt(self, games, kind, forge, name, problem):
        honest = games(kind, signed=False)
        record, n = resealed(forge(honest), honest.names, honest.signer), step(honest, name)
        assert verdict(honest, record, streamed(honest.id, record.lines)).ok
        found = verdict(honest, record, [f.lying_receipt(honest, record.lines, n)])
        assert (found.ok, found.step) == (False, n)
        assert problem in found.problem

    def test_a_broken_link_is_laid_to_the_step_that_was_changed(self, games, kind):
        honest = games(kind, signed=False)
        for n in (0, honest.turn, honest.last):
            lines = edited(honest.lines, n, step={"prev": "0" * 64})
            assert verdict(honest, under_old_seal(honest, lines, honest.names)).step == n
        renumbered = f.move_dropped(honest)
        for n in range(honest.turn, honest.last):
            renumbered = edited(renumbered, n, step={"n": n})
        assert verdict(honest, under_old_seal(honest, renumbered, honest.names)).step == honest.turn

    def test_an_option_changed_without_the_key(self, games, kind):
        honest = games(kind, signed=False)
        found = verdict(honest, under_old_seal(honest, f.option(honest), honest.names))
        assert (found.ok, found.step) == (False, 0)

    def test_a_game_passed_off_as_an_import_has_another_id_and_a_caveat(self, games, kind):
        honest = games(kind, signed=False)
        found = verdict(honest, resealed(f.imported(honest), honest.names, honest.signer))
        assert found.id != honest.id
        assert SCRIPTED in found.caveats

    def test_a_stripped_seal(self, games, kind):
        """Whoever strips it signs nothing, so all the forgers are one."""
        honest = games(kind, signed=False)
        closing = json.loads(honest.record.closing)
        emptied, unsigned = closing | {"seal": ""}, closing | {"seal": closing["seal"].partition("—")[0]}
        del closing["seal"]
        for line in (None, *map(canonical, (closing, emptied, unsigned))):
            found = verdict(honest, Record(honest.lines, line), pinned=False)
            assert (found.ok, found.step) == (False, None)
            assert "seal" in found.problem

    def test_two_names_swapped_and_signed_anew_need_the_receipt_for_joining(self, games, kind):
        honest = games(kind, signed=False)
        names = f.names_swapped(honest)
        assert "names are not the ones" in verdict(honest, under_old_seal(honest, honest.lines, names)).problem
        assert "not by the key" in verdict(honest, resealed(honest.lines, names, IMPOSTOR)).problem
        forged = resealed(honest.lines, names, honest.signer)
        assert verdict(honest, forged).ok
        assert "Names were swapped" in verdict(honest, forged, honest.receipts).problem

    def test_a_new_name_is_a_caveat_and_an_erased_one_is_none(self, games, kind):
        honest = games(kind, signed=False)
        for name, caveats in (("Annabel", 1), ("", 0)):
            names = [{"step": 0, "seats": [name] + [""] * (honest.game.seats - 1)}]
            found = verdict(honest, resealed(honest.lines, names, honest.signer), honest.receipts)
            assert found.ok
            assert sum("changed a name" in caveat for caveat in found.caveats) == caveats
