"""Who goes on from one stage to the next, how they are seeded, and the places over all stages."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain

from msgspec import Struct

from ..log.statements import Seal
from ..rules.words import counted, listed
from . import events as ev
from .names import Names
from .standings import standings
from .state import Tournament

Team = tuple[int, ...]
"""The entrants of the earlier stage who make up one entrant of the later stage."""


class OverallPlace(Struct, frozen=True):
    """A row of the overall standings. `entrant` is its number in the last `stage` that it reached, counted from 0."""

    place: int | None
    stage: int
    entrant: int
    players: tuple[str, ...]


def qualifiers(
    earlier: Tournament, names: Names, top: int, declined: Sequence[int], preferred: Sequence[int]
) -> list[int] | str:
    """Returns the entrants who go on, best first, or says why they are not known."""
    rank = _ranks(earlier, preferred)
    if not 0 < top <= len(rank):
        return f"The earlier stage has {counted(len(rank), 'entrant')} with a place, so it has no top {top}."
    if unknown := {*declined, *preferred} - {each.number for each in earlier.entrants}:
        return f"The earlier stage has no entrant {min(unknown)}."
    order = [each for each in rank if each not in declined]
    if len(order) > top and rank[order[top - 1]] == rank[order[top]]:
        level = [each for each in order if rank[each] == rank[order[top]]]
        return (
            f"{listed(names.entrant(earlier, each) for each in level)} share place {rank[level[0]][0]}, and there is "
            f"room for {top - order.index(level[0])} of them. The director chooses whom to prefer."
        )
    return order[:top]


def form_teams(order: Sequence[int], size: int, chosen: Iterable[Team] = ()) -> list[Team]:
    """Returns the `chosen` teams, and pairs the others first with last. A team is seeded by its best member."""
    teams = [tuple(sorted(team, key=order.index)) for team in chosen]
    rest = [each for each in order if not any(each in team for team in teams)]
    teams += [(each, rest[-at - 1])[:size] for at, each in enumerate(rest[: len(rest) // size])]
    return sorted(teams, key=lambda team: order.index(team[0]))


def seeded_teams(
    t: Tournament, earlier: Tournament, names: Names, order: Sequence[int], chosen: Sequence[Team]
) -> list[Team] | str:
    """Returns the entrants of the later stage `t` in order of seed, or says why these teams cannot be."""
    size, members = t.team_size // earlier.team_size, list(chain(*chosen))
    if not size:
        return "The earlier stage had teams, so this one cannot have single players."
    for member in members:
        if not 0 < member <= len(earlier.entrants):
            return f"The earlier stage has no entrant {member}."
        if member not in order:
            missing = [names.entrant(earlier, each) for each in order if each not in members]
            instead = f" {listed(missing)} did." if missing and len(members) == len(order) else ""
            return f"{names.entrant(earlier, member)} did not qualify.{instead}"
        if members.count(member) > 1:
            return f"{names.entrant(earlier, member)} is in two entrants."
    if any(len(team) != size for team in chosen):
        return f"Each entrant of this stage is made of {counted(size, 'entrant')} of the earlier one."
    if len(order) % size:
        return f"{counted(len(order), 'player')} cannot be put into teams of {size}."
    return form_teams(order, size, chosen)


def players_of(earlier: Tournament, team: Team) -> tuple[str, ...]:
    return tuple(player for member in team for player in earlier.entrant(member).players)


def teams_by_hand(given: ev.Qualification, earlier: Tournament) -> list[Team]:
    """Returns all the teams, unless they are first with last."""
    teams = [each.earlier for each in given.entrants]
    order = [each for each in _ranks(earlier, given.preferred) if any(each in team for team in teams)]
    return [] if teams == form_teams(order, len(teams[0])) else teams


def check_qualification(t: Tournament, given: ev.Qualification, earlier: Tournament, names: Names) -> str | None:
    """Says how the entrants or their seeds differ from what the earlier stage gives, if they do."""
    order = qualifiers(earlier, names, given.top, given.declined, given.preferred)
    teams = [each.earlier for each in given.entrants]
    due = order if isinstance(order, str) else seeded_teams(t, earlier, names, order, teams)
    if isinstance(due, str):
        return due
    for seed, team in enumerate(due, 1):
        entered = given.entrants[seed - 1] if seed <= len(teams) else None
        if not entered or (entered.earlier, entered.players) != (team, players_of(earlier, team)):
            has = " & ".join(map(names.player, entered.players)) if entered else "nobody"
            return f"Seed {seed} belongs to {names.side(earlier, team)}, and was given to {has}."
    return None


def validate(t: Tournament, event: ev.TournamentEvent) -> str | None:
    """Says why the rules of stages do not allow the event, as far as that shows without the earlier stage."""
    if isinstance(event, ev.Qualified):
        if t.seeds:
            return "The qualifiers were fixed when round 1 was paired."
        if t.entrants and not t.qualification:
            return "This tournament has entrants of its own, so it cannot be a later stage."
        if len(event.qualification.entrants) < (fewest := t.plan.traits.fewest_entrants):
            return f"{t.plan.kind.capitalize()} needs {fewest} entrants. Let more qualify."
    elif not t.qualification:
        return None
    if (event.plan if isinstance(event, ev.Replanned) else t.plan).seeding != "standings":
        return "A later stage is seeded by the standings of the earlier one."
    if isinstance(event, ev.Entered):
        return "Only qualifiers play in a later stage."
    # These name an entrant by its number, which can change until then.
    if not t.seeds and isinstance(event, ev.Withdrawn | ev.LeaveGranted | ev.Ruled):
        return "Until round 1 is paired, a director replaces a qualifier who cannot play by the next one."
    return None


def tell_choices(given: ev.Qualification, earlier: Tournament, names: Names) -> list[str]:
    """Describes what rests on the director's word: who declined, who was preferred, and who plays with whom."""
    declined, preferred = (listed(names.entrant(earlier, n) for n in who) for who in (given.declined, given.preferred))
    told = [f"{declined} declined to play in this stage."] if given.declined else []
    told += [f"Among level entrants, the director preferred {preferred}."] if given.preferred else []
    return told + (["The director formed other teams than first with last."] if teams_by_hand(given, earlier) else [])


def stages_of(last: Tournament, find: Callable[[Seal], Tournament]) -> list[Tournament]:
    """Returns all stages up to this one, in order. `find` gives the tournament with a seal, or an amendment of it."""
    return [*stages_of(find(last.qualification.earlier), find), last] if last.qualification else [last]


def overall_places(stages: Sequence[Tournament]) -> list[OverallPlace]:
    """Returns the last stage's places, and then those of the entrants who went out in each stage before it.

    Places count in the entrants of each stage. So after a final of two teams, the next single player is fifth.
    """
    rows: list[OverallPlace] = []
    went_on: set[int] = set()
    for index, stage in reversed(list(enumerate(stages))):
        shown = {player for row in rows for player in row.players}
        ahead = sum(len(row.players) for row in rows if row.place) // stage.team_size
        left = [
            (each, players)
            for each in standings(stage)
            if each.entrant not in went_on
            and (players := tuple(one for one in stage.entrant(each.entrant).players if one not in shown))
        ]
        places = [each.place for each, _ in left]
        for each, players in left:
            place = each.place and (ahead + places.index(each.place) + 1 if shown else each.place)
            rows.append(OverallPlace(place, index, each.entrant, players))
        entered = stage.qualification.entrants if stage.qualification and stage.seeds else ()
        went_on = {member for each in entered for member in each.earlier}
    return sorted(rows, key=lambda row: row.place is None)


def _ranks(earlier: Tournament, preferred: Sequence[int]) -> dict[int, tuple[int, int]]:
    """Returns each entrant's place and its turn among the preferred, best first."""
    turns = {entrant: turn for turn, entrant in enumerate(preferred)}
    ranks = {
        row.entrant: (row.place, turns.get(row.entrant, len(preferred))) for row in standings(earlier) if row.place
    }
    return dict(sorted(ranks.items(), key=lambda item: item[1]))
