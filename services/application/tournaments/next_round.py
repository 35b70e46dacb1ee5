"""Pairs a tournament's next round."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct, json
from msgspec.structs import replace

from ....domain.log.canonical import digest
from ....domain.log.statements import Receipt
from ....domain.tournaments import events as ev
from ....domain.tournaments import lots, pairing, proposals
from ....domain.tournaments.evolve import after
from ....domain.tournaments.proposals import PairingInput, Proposal
from ....domain.tournaments.results import Fixture
from ....domain.tournaments.state import Tournament
from ....domain.tournaments.validation import validate
from ...problems import Problem
from ..host import Host
from ..model import Player
from ..players import ratings
from ..players.access import require_director
from ..session import ReadSession
from ..unit_of_work import UnitOfWork
from .process_manager import HostInputs, submit
from .seeding import doubts_about, seeds_for

Runner = Callable[..., Any]
"""Calls a function with arguments. A server's runner does so in another process, since a Swiss pairing is slow."""


class PairingOrder(Struct, frozen=True):
    """How a director wants a round paired.

    `tables` pair it by hand. `seeded_from` is the tournament whose standings seed round 1. With the `basis` of a
    preview, only what that showed is published. One with a breach needs `anyway`.
    """

    tables: Sequence[tuple[int, int]] | None = None
    seeded_from: str | None = None
    basis: str | None = None
    anyway: bool = False


class RuleBroken(Problem):
    """The pairing has a rematch, a second bye or a doubtful seed, and was not asked for `anyway`."""


def _call(function: Callable[..., Any], *arguments: Any) -> Any:
    return function(*arguments)


def preview_round(
    host: Host, director: Player, tournament_id: str, order: PairingOrder, run: Runner = _call
) -> Proposal:
    """Finds the next round's pairing, and publishes nothing."""
    require_director(director)
    current = host.read(lambda session: session.tournament(tournament_id))
    if current.plan.seeding == "rating" and not current.seeds:
        ratings.catch_up(host)
    made = host.read(
        lambda session: pairing_input(
            session, director, tournament_id, seeds_for(session, tournament_id, order.seeded_from)
        )
    )
    if order.basis not in (None, basis_of(made)):
        raise Problem("stale", "The tournament has moved on since that preview. Look at the pairing again.")
    if order.tables is not None and (reason := proposals.validate_by_hand(made, order.tables)):
        raise Problem("conflict", reason)
    proposal: Proposal = run(proposals.propose, made, order.tables)
    if current.seeds:
        return proposal
    warnings, misspelt = host.read(lambda session: doubts_about(session, tournament_id, order.seeded_from))
    return replace(proposal, warnings=tuple(warnings), breach=proposal.breach or misspelt)


def pair_round(
    host: Host, director: Player, tournament_id: str, order: PairingOrder, run: Runner = _call
) -> tuple[Proposal, Receipt]:
    """Pairs the next round and starts it."""
    proposal = preview_round(host, director, tournament_id, order, run)
    receipt = host.write(lambda uow: publish(uow, director, tournament_id, proposal, anyway=order.anyway))
    return proposal, receipt


def basis_of(made: PairingInput) -> str:
    """Returns a hash of all that a pairing depends on."""
    return digest(json.encode(made))


def pairing_input(
    session: ReadSession, director: Player, tournament_id: str, seeds: Sequence[int] | None = None
) -> PairingInput:
    """Returns what the next pairing depends on. `seeds` are for round 1, if the plan does not follow the roster."""
    require_director(director)
    current, inputs = session.tournament(tournament_id), HostInputs(session, tournament_id)
    if not current.seeds:
        current = after(current, _seeding(current, director, seeds, inputs))
    if reason := pairing.not_ready(current) or pairing.nobody_to_pair(current):
        raise Problem("conflict", reason)
    return proposals.draft(current, inputs.lots_secret)


def publish(
    uow: UnitOfWork, director: Player, tournament_id: str, proposal: Proposal, *, anyway: bool = False
) -> Receipt:
    """Starts the round that was proposed, if nothing that the proposal depends on has changed."""
    made, current = proposal.draft, uow.tournament(tournament_id)
    if made.round != len(current.rounds) + 1 or pairing_input(uow, director, tournament_id, made.seeds) != made:
        raise Problem("stale", "The tournament has moved on since this pairing was made. Pair again.")
    if proposal.breach and not anyway:
        otherwise = ", or close the tournament" if current.rounds else ", if it is right"
        raise RuleBroken("conflict", f"{proposal.breach} Take this pairing anyway{otherwise}.")
    if not current.seeds:
        submit(uow, tournament_id, _seeding(current, director, made.seeds, HostInputs(uow, tournament_id)))
    return submit(uow, tournament_id, proposal.event(director.id))


def unpair(uow: UnitOfWork, director: Player, tournament_id: str, number: int | None = None) -> Receipt:
    """Takes back the last round. If a `number` is given, it must be that round's."""
    require_director(director)
    current = uow.tournament(tournament_id)
    last = len(current.rounds)
    if number not in (None, last):
        raise Problem("conflict", f"Round {number} is not the last that is paired.")
    for table, match in enumerate(current.rounds[-1].matches if last else (), 1):
        if match.real and match.restarted and not replace(match, restarted=False).begun:
            # A ruling has taken back its result, which was entered by mistake.
            submit(uow, tournament_id, ev.Retracted(director.id, Fixture(last, table)))
    return submit(uow, tournament_id, ev.Unpaired(director.id, last))


def _seeding(current: Tournament, director: Player, seeds: Sequence[int] | None, inputs: HostInputs) -> ev.Seeded:
    entered, seeding = pairing.roster_order(current), current.plan.seeding
    if seeding == "random":
        secret = inputs.lots_secret(lots.SEEDING)
        seeded = ev.Seeded(director.id, lots.shuffled(current, secret, entered), secret)
    elif seeds is None and seeding != "roster":
        raise Problem("conflict", f"The plan seeds by {seeding}, and no order was given.")
    else:
        seeded = ev.Seeded(director.id, entered if seeds is None else tuple(seeds))
    if reason := validate(current, seeded):
        raise Problem("conflict", reason)
    return seeded
