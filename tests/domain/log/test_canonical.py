"""Our canonical bytes against a second implementation of RFC 8785."""

import json
from random import Random

import pytest
import rfc8785
from msgspec import to_builtins

from decklog.domain.games.registry import game_ids
from decklog.domain.log.canonical import canonical, same_canonical_form
from decklog.domain.log.record import Record
from decklog.domain.log.step import by_host, link
from decklog.domain.table.audit import audit
from decklog.domain.table.events import Joined
from decklog.domain.table.terms import Kept
from support.games import finished, record_of

AWKWARD = [
    "",
    "".join(map(chr, range(0x100))),
    "\"quoted\" 'twice' \\ \\u0041 </script>",
    "\U0001f602 \U0001f3f4\u200d\u2620\ufe0f \U0010ffff",
    "\u2028\u2029\ufeff\ufffd\uffff",
    "\u00e9 e\u0301 \u212b \u202eright to left",
    "\ufb33",
]


@pytest.mark.parametrize("kind", game_ids())
def test_every_line_of_a_real_record(host, kind):
    record = record_of(host, finished(host, kind, seed="1"))
    for line in [*record.lines, record.closing]:
        assert rfc8785.dumps(json.loads(line)) == line


@pytest.mark.parametrize("text", AWKWARD, ids=range(len(AWKWARD)))
def test_awkward_text_in_a_step(text):
    written = link(None, by_host(Joined(0, "ann", text)), 2**53 - 1, None)
    assert written.line == rfc8785.dumps(to_builtins(written.step))


def test_awkward_text_as_keys_within_a_struct():
    kept = Kept({text: (text,) for text in AWKWARD}, None)
    assert canonical(kept) == rfc8785.dumps(to_builtins(kept))


def test_random_documents():
    rng, letters = Random(1), 'aB1 "\\\n\x00\x7f\u00e9\ud7ff\ue000\ufb33\U00010000\U0001f602'

    def text():
        return "".join(rng.choices(letters, k=rng.randrange(4)))

    def value(depth):
        if depth == 0:
            return rng.choice([None, True, False, 0, text(), rng.randint(1 - 2**53, 2**53 - 1)])
        items = [value(rng.randrange(depth)) for _ in range(rng.randrange(6))]
        return rng.choice([items, {text(): item for item in items}])

    for document in (value(3) for _ in range(2000)):
        assert canonical(document) == rfc8785.dumps(document)


def test_a_lone_surrogate_has_no_canonical_form():
    with pytest.raises(UnicodeError):
        canonical("\ud83d")


@pytest.mark.parametrize("time", [b"56.0", b"5.6", b"1e3", b"NaN", b"9007199254740992"])
def test_a_step_with_a_number_that_we_never_write_is_refused(host, time):
    record = record_of(host, finished(host, "jolly-roger", seed="1"))
    last = record.lines[-1].rpartition(b'"time":')[0] + b'"time":' + time + b"}"
    found = audit(Record([*record.lines[:-1], last], record.closing)).verdict
    assert found.step == len(record.lines) - 1
    assert "cannot be read as a step" in found.problem


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ((Joined(1, "Ann"),), [Joined(1, "Ann")], True),
        (Kept({"a": (), "b": ()}, None), Kept({"b": (), "a": ()}, None), True),
        (Joined(1, "Ann"), Joined(True, "Ann"), False),
        (Joined(1, "Ann"), Joined(1, "Ann", ""), False),
    ],
)
def test_values_are_alike_only_if_their_canonical_bytes_are(one, other, same):
    assert same_canonical_form(one, other) == (canonical(one) == canonical(other)) == same
