"""Says who is meant by a name that a director typed. A club's regulars keep one identity, token and rating."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import count

from msgspec import Struct

from ....domain.formats.close_names import CloseNames
from ....domain.formats.names import name_key
from ....domain.rules.words import listed, quoted
from ....domain.tournaments.state import Tournament
from ..model import Player
from ..players.accounts import clean_name
from ..players.candidates import Candidate, described
from ..session import ReadSession

NEWCOMER = "new"
Answers = Mapping[int, str]
"""From a question's number to a player's id, or to `NEWCOMER`."""

_PLAYER_ID = re.compile("[0-9a-f]{16}")


class Question(Struct, frozen=True):
    """A typed name that may mean one of `candidates`, or a newcomer. `number` counts all the typed names, from 1."""

    number: int
    name: str
    candidates: list[Candidate]


class Regulars:
    """Takes the names of one list in turn. A doubtful one becomes a question, and without an answer a warning too.

    `mentioned` has all the names and ids in the list. Somebody who is in it is not offered for another name as well.
    """

    def __init__(self, session: ReadSession, current: Tournament, mentioned: Iterable[str], answers: Answers) -> None:
        self._session, self._answers, self._numbers = session, answers, count(1)
        self._mentioned = set(map(name_key, mentioned))
        entered = session.find_players([player for entrant in current.entrants for player in entrant.players])
        self._entered = {player.merged_into or player.id: player for player in entered.values() if player}
        self._known = {regular.id: regular for regular in session.store.players.regulars()} | self._entered
        self._named: dict[str, list[str]] = defaultdict(list)
        for kept, player in self._known.items():
            self._named[name_key(player.name)].append(kept)
        self.questions: list[Question] = []
        self.warnings: list[str] = []

    def person(self, name: str, player_id: str | None = None) -> str | Player:
        """Returns the player who is meant, or the name itself for a newcomer. A name may also be a player's id."""
        number = next(self._numbers)
        if picked := self._picked(player_id) or (_PLAYER_ID.fullmatch(name) and self._session.find_player(name)):
            return self._as_entered(picked)
        namesakes = self._named[name_key(name)]
        namesakes = [each for each in namesakes if each in self._entered] or namesakes
        if len(namesakes) == 1:
            return self._known[namesakes[0]]
        if doubtful := [self._known[each] for each in namesakes] or self._close_to(name):
            self.questions.append(question := Question(number, name, described(self._session, doubtful)))
            if number not in self._answers:
                self.warnings.append(_warning(question, same_name=bool(namesakes)))
        answer = self._answers.get(number, NEWCOMER)
        return name if answer == NEWCOMER else self._as_entered(self._session.player(answer))

    @cached_property
    def _index(self) -> CloseNames:
        def is_free(player: Player) -> bool:
            return bool(player.name) and self._mentioned.isdisjoint((player.id, name_key(player.name)))

        return CloseNames({kept: each.name for kept, each in self._known.items() if is_free(each) and not each.is_bot})

    def _close_to(self, name: str) -> list[Player]:
        return [self._known[each] for each in self._index.to(clean_name(name))]

    def _as_entered(self, player: Player) -> Player:
        """A person who is in the tournament is known there by one id, whichever was given."""
        return self._entered.get(player.merged_into or player.id, player)

    def _picked(self, player_id: str | None) -> Player | None:
        """What is not shaped like a player's id is the club's own numbering, and picks nobody."""
        if player_id and _PLAYER_ID.fullmatch(player_id.lower()):
            return self._session.player(player_id.lower())
        return self._session.find_player(player_id) if player_id else None


def _warning(question: Question, *, same_name: bool) -> str:
    name, candidates = quoted(question.name), listed(map(str, question.candidates))
    if same_name:
        return f"{len(question.candidates)} players are called {name}: {candidates}. Without an id, this is one more."
    return f"{name} is taken as a new player, but is close to {candidates}. If it is one person, merge the two players."
