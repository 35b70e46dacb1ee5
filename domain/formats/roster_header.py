"""Reads a roster's header, to find the columns that hold the players, the team and the club."""

import re
import unicodedata
from collections.abc import Sequence

from msgspec import Struct

from ..rules.refusal import InputError
from ..rules.words import counted, quoted

_SPELLINGS = {
    "name": "name names fullname nom nome nombre naam",
    "player": "player players playername playersname nameofplayer entrant entrants participant participants "
    "participantname person spieler spielerin spielername teilnehmer teilnehmerin joueur",
    "partner": "partner partnername partnersname partnerin teammate partenaire",
    "first": "first firstname givenname forename playerfirstname vorname prenom",
    "last": "last lastname surname familyname playerlastname playersurname nachname familienname nomdefamille",
    "id": "id playerid",
    "team": "team teams teamname pair mannschaft equipe",
    "club": "club clubs clubname homeclub klub verein association affiliation",
}
_ROLES = {spelling: role for role, spellings in _SPELLINGS.items() for spelling in spellings.split()}
_ORDINALS = {"1": 1, "one": 1, "a": 1, "2": 2, "two": 2, "b": 2, "3": 3, "4": 4}
_BY_RANK = {"firstplayer": 1, "secondplayer": 2}
_REMARK = re.compile(r"\(\D*\)|\[\D*\]")
# Searching a heading for remarks takes quadratic time.
_LONGEST_HEADING = 500


class Column(Struct, frozen=True):
    """What a heading says that its column holds. `person` is the player's number from 1, if the heading has one."""

    role: str
    person: int | None


class Person(Struct, frozen=True):
    """The indexes of the columns that hold one player's name and id."""

    name: tuple[int, ...]
    id: int | None = None


class Layout(Struct, frozen=True):
    """The indexes of the columns that matter, in a row of `width` cells."""

    width: int
    people: tuple[Person, ...]
    team: int | None = None
    club: int | None = None


def column_of(heading: str) -> Column | None:
    if not heading or len(heading) > _LONGEST_HEADING:
        return None
    plain = unicodedata.normalize("NFKD", _REMARK.sub("", heading)).casefold()
    words = re.findall(r"[^\W\d_]+|\d+", "".join(letter for letter in plain if not unicodedata.combining(letter)))
    person = next((_ORDINALS[word] for word in words if word in _ORDINALS), None)
    spelling = "".join(word for word in words if word not in _ORDINALS)
    if spelling in _BY_RANK:
        return Column("player", _BY_RANK[spelling])
    role = _ROLES.get(spelling)
    return Column("player", 2) if role == "partner" else Column(role, person) if role else None


def has_name_column(columns: Sequence[Column]) -> bool:
    """Returns whether these columns include players' names. "Player 1" alone is taken as a name."""
    people = [column for column in columns if column.role in ("name", "player", "first", "last")]
    return bool(people) and (len(columns) > 1 or people[0].person is None)


def plain_layout(team_size: int) -> Layout:
    return Layout(team_size, tuple(Person((place,)) for place in range(team_size)))


def layout_of(header: Sequence[str], team_size: int, row: int) -> Layout:
    columns = {place: column for place, heading in enumerate(header) if (column := column_of(heading))}
    # If there are columns for both players, a column "Name" holds the team's name.
    of_team = team_size > 1 and {Column("player", 1), Column("player", 2)} <= set(columns.values())
    places: dict[tuple[str, int], int] = {}
    for place, column in columns.items():
        role = "team" if of_team and column == Column("name", None) else column.role.replace("player", "name")
        repeats = team_size > 1 and column.person is None and role != "team" and (role, 1) in places
        key = role, column.person or 1 + repeats
        if key in places:
            both = f"{quoted(header[places[key]])} and {quoted(header[place])}"
            raise InputError(f"The columns {both} mean the same. Remove or rename one.", row)
        places[key] = place
    people = tuple(filter(None, (_person(places, number) for number in sorted({number for _, number in places}))))
    if len(people) != team_size:
        wanted = "one player: Name" if team_size == 1 else "a team: Team, Player 1, Player 2"
        raise InputError(
            f"The header names {counted(len(people), 'player')} in a row, but an entrant is {wanted}.", row
        )
    return Layout(len(header), people, places.get(("team", 1)) if team_size > 1 else None, places.get(("club", 1)))


def _person(places: dict[tuple[str, int], int], number: int) -> Person | None:
    whole, first, last = (places.get((role, number)) for role in ("name", "first", "last"))
    parts = (first, whole, last) if first is None or last is None else (first, last)
    name = tuple(place for place in parts if place is not None)
    return Person(name, places.get(("id", number))) if name else None
