"""Spoiling sound input a little, which reaches further into a parser than random bytes do.

`DECKLOG_FUZZ=100` runs a hundred times the examples, from a new seed.
"""

import json
import os
import re
from collections import defaultdict
from copy import deepcopy

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from decklog.domain.log.canonical import canonical, digest
from decklog.domain.log.record import Record, close
from decklog.domain.log.statements import Seal

ODD_WORDS = [
    *("", "0", "1", "4", "-1", "007", "1e9", "9" * 5000, "²", "٥", "none", "{0}", "{9}", "%s", "İ", "ß", "\U0001f602"),
    *" \t\n\r\f\0\x1b\x85\u2028\ufeff\ufffd\u0301\"'\\,;:=/#+-()[",
]
ODD_VALUES = [
    *(None, True, False, -1, 0, 1, 2, 3, 4, 7, 999, 2**31, 2**53 - 1, 2**63, -(2**63), 10**30, 0.5),
    *("", "x", "{9}", "\0", "\U0001f602", "x" * 5000, "0" * 32, "0" * 64),
    *([], [[]], [None], [0], [0, 0], [-1, 9], [1, 2, 3], [""], ["x"] * 4, {}, {"": None}),
]
ENCODINGS = ["utf-8"] * 5 + ["utf-8-sig", "utf-16", "utf-16-be", "windows-1252"]

_LONGER = int(os.environ.get("DECKLOG_FUZZ", "0"))
_WORD = re.compile(r"\w+|\W")


def fuzz(examples):
    """The test takes `rng`, whose every choice Hypothesis makes and shrinks."""
    chosen = settings(
        max_examples=examples * (_LONGER or 1),
        derandomize=not _LONGER,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    return lambda test: chosen(given(rng=st.randoms(use_true_random=False))(test))


def is_clear(reason):
    """Whether a refusal is a sentence, and does not echo a whole file."""
    return 10 < len(reason) < 1000 and reason.endswith((".", "!", "?"))


def spoilt_list(rng, items, others):
    """With one item dropped, doubled, moved, replaced or added, or cut off there."""
    if not items:
        return [rng.choice(others)]
    items, place = list(items), rng.randrange(len(items))
    match rng.choice(["replace", "add", "drop", "double", "move", "cut"]):
        case "replace":
            items[place] = rng.choice(others)
        case "add":
            items.insert(place, rng.choice(others))
        case "drop":
            del items[place]
        case "double":
            items.insert(place, items[place])
        case "move":
            items.insert(rng.randrange(len(items)), items.pop(place))
        case "cut":
            del items[place:]
    return items


def spoilt_text(rng, text, vocabulary=""):
    """With a few words or lines changed, to odd ones or to others of the text and the vocabulary."""
    lines, words = text.split("\n"), sorted(set(_WORD.findall(f"{text} {vocabulary}")))
    for _ in range(rng.randint(1, 3)):
        if len(lines) > 1 and rng.choice([False, True]):
            lines = spoilt_list(rng, lines, lines) or [""]
        else:
            place = rng.randrange(len(lines))
            lines[place] = "".join(spoilt_list(rng, _WORD.findall(lines[place]), rng.choice([words, ODD_WORDS])))
    return "\n".join(lines)


def spoilt_file(rng, text, vocabulary=""):
    data = spoilt_text(rng, text, vocabulary).encode(rng.choice(ENCODINGS), "replace")
    return spoilt_bytes(rng, data) if rng.randrange(8) == 7 else data


def spoilt_bytes(rng, data):
    place = rng.randint(0, len(data))
    put = rng.choice([b"", b"\0", b"\xff", b"\xff" * 4, b"\0" * 4, bytes([rng.randrange(256)])])
    return data[:place] + put + rng.choice([data[place + len(put) :], data[place + 1 :], b""])


class Forger:
    """Spoils the values in a record, then chains and seals it again, so that only the rules can object."""

    def __init__(self, records, signer):
        self.records, self._signer = records, signer
        seen = defaultdict(dict)
        for record in records:
            for line in [*record.lines, record.closing]:
                for holder, key, name in _places(json.loads(line)):
                    seen[name][canonical(holder[key])] = holder[key]
        self._seen = {name: list(values.values()) for name, values in seen.items()}

    def spoilt(self, rng, record):
        steps, closing = [json.loads(line) for line in record.lines], json.loads(record.closing)
        log_id = closing["seal"].split()[4]
        by_kind = defaultdict(list)
        for step in steps:
            by_kind[step["events"][0]["type"]].append(step)
        # By kind first, or nearly every choice would be a plain move.
        step = rng.choice(rng.choice(list(by_kind.values())))
        n = step["n"]
        match rng.choice(["event"] * 5 + ["step", "order", "other events", "names"]):
            case "event":
                self._spoil(rng, [place for place in _places(step["events"], "events") if place[1] != "type"])
            case "step":
                self._spoil(rng, [(step, key, key) for key in ("by", "move", "time", "salt", "events")])
            case "order":
                steps = spoilt_list(rng, steps, steps)
            case "other events":
                steps.insert(n, step | {"by": None, "move": None, "events": rng.choice(self._seen["events"])})
            case "names":
                self._spoil(rng, [(closing, "names", "names"), *_places(closing["names"], "names")])
        return self._sealed(log_id, rng.choice([steps, steps[: n + 1]]), closing)

    def _spoil(self, rng, places):
        """A value that the same field has elsewhere passes the check of types, and so gets further."""
        holder, key, name = rng.choice(places)
        old, how = holder[key], rng.choice(["seen", "near", "near", "odd", "drop"])
        if how == "drop":
            del holder[key]
        elif how == "odd":
            holder[key] = rng.choice(ODD_VALUES)
        elif how == "near" and type(old) is int:
            holder[key] = rng.choice([old + 1, old - 1, 0, -1, 9, 999, 2**53 - 1])
        elif how == "near" and type(old) is str:
            holder[key] = spoilt_text(rng, old)
        elif how == "near" and type(old) is list:
            holder[key] = spoilt_list(rng, old, old or ODD_VALUES)
        else:
            holder[key] = deepcopy(rng.choice(self._seen[name]))

    def _sealed(self, log_id, steps, closing):
        lines, prev = [], None
        for n, step in enumerate(steps):
            lines.append(canonical(step | {"n": n, "prev": prev}))
            prev = digest(lines[-1])
        seal = Seal(log_id, len(lines), prev)
        return Record(lines, close(seal, closing.get("names"), self._signer, closing.get("secret")))


def _places(value, name=""):
    """Every (list or object, index or key, name of the field) in a JSON value."""
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        inner = key if isinstance(key, str) else f"{name}[]"
        yield value, key, inner
        yield from _places(value[key], inner)
