"""What a hosted game must keep to itself, read from the store, and a search for it in any text."""

import json
import re
from base64 import b64encode, urlsafe_b64encode
from functools import lru_cache

from decklog.domain.games.tichu.cards import DECK
from decklog.domain.log.chance import mix
from decklog.services.application.games import records
from decklog.services.application.session import hash_token

# A card's name on its own: not a JSON key, a stretch of a hash or a signature, or the end of the name "Player 2b".
_CARD = re.compile(rf'(?<![\w+/-])(?<!Player )({"|".join(DECK)})(?![\w+/-]|":)')
_LIST_OF_MOVES = re.compile(r"The moves are grand, [a-z, ]+\.")  # One of them is called `dragon`.
_SHOWN_TO_ITS_SEAT = ("Dealt", "SixPickedUp", "GiftsReceived")


class Secrets:
    def __init__(self, host, game_id, tokens):
        game_log, secret = host.read(
            lambda session: (records.full_log(session, stored := session.game(game_id)), stored.metadata.secret)
        )
        self.steps = [json.loads(line) for line in game_log.lines]
        self._words = {
            "secret": [secret],
            "seed": [mix(secret, game_log.table.entropy)],
            "salt": [step["salt"] for step in self.steps],
            "token": [*tokens, *map(hash_token, tokens)],
        }

    def found_in(self, text, seat=None):
        """The kinds of secret in `text` that this seat, or a spectator, may not know."""
        kinds = {
            kind for kind, words in self._words.items() if any(form in text for word in words for form in _forms(word))
        }
        signed = [step["signed"]["signature"] for step in self.steps if "signed" in step and step["by"] != seat]
        kinds |= {"signature" for signature in signed if signature in text}
        return kinds | ({"card"} if cards_in(text) & self._hidden_from(seat) else set())

    def _hidden_from(self, seat):
        """Worked out from the whole log, not by the redaction that is under test. Only Tichu hides cards."""
        events = [event for step in self.steps for event in step["events"]]
        dealt = {card for event in events if "unseen" in event for card in event["cards"] + event["unseen"]}
        if not dealt:
            return set()
        shown = [
            event
            for event in events
            if event["type"] == "Played" or (event["type"] in _SHOWN_TO_ITS_SEAT and event["seat"] == seat)
        ]
        return dealt - {card for event in shown for card in event["cards"]}


def cards_in(text):
    return set(_CARD.findall(_LIST_OF_MOVES.sub("", text)))


@lru_cache(maxsize=4096)
def _forms(word):
    """As it is, in capitals, hex and decimal, and in base64 wherever it starts in a longer text."""
    forms, raws = {word, word.upper(), word.encode().hex()}, [word.encode()]
    if re.fullmatch("[0-9a-f]+", word):
        forms.add(str(int(word, 16)))
        raws.append(bytes.fromhex(word))
    for raw in raws:
        for start in range(3):
            whole = raw[start : start + (len(raw) - start) // 3 * 3]
            forms |= {b64encode(whole).decode(), urlsafe_b64encode(whole).decode()}
    return forms
