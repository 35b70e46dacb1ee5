"""Corrections after the close. An amendment is a log of its own, so no byte of the closed one changes."""

from ..log.canonical import canonical, digest
from ..log.statements import Seal
from ..log.step import ID_LENGTH
from . import events as ev
from .state import Tournament

NOT_CLOSED = "It takes corrections already. Only a closed tournament is amended."

_CORRECTIONS = (ev.Reported, ev.Returned, ev.Closed)
_RULINGS = (ev.Award, ev.Penalty, ev.Disqualify)


def id_of_amendment(seal: Seal) -> str:
    """The id follows from the seal. So a seal has at most one amendment, and anybody can look for it in the ledger."""
    return digest(canonical(["decklog amendment v1", seal.id, seal.hash]))[:ID_LENGTH]


def validate_start(t: Tournament, event: ev.Amended) -> str | None:
    if not (t.closed and t.seal):
        return NOT_CLOSED
    cites_seal = (event.amends, event.id) == (t.seal, id_of_amendment(t.seal))
    return None if cites_seal else "It does not cite the seal of the steps before it."


def validate_correction(t: Tournament, event: ev.TournamentEvent) -> str | None:
    """Says why an amendment cannot take this kind of event, if it cannot."""
    if isinstance(event, _CORRECTIONS) or (isinstance(event, ev.Ruled) and isinstance(event.ruling, _RULINGS)):
        return None
    return "An amendment only corrects results. It takes a report, an award, a penalty, a disqualification or a return."
