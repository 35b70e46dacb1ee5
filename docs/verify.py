"""Checks a decklog record as specification.md describes it, with no code of decklog.

Usage: python verify.py RECORD [VERIFIER_KEY]
"""

import hmac
import json
import re
import sys
from base64 import b64decode, b64encode
from collections import Counter
from collections.abc import Iterator
from hashlib import sha256
from itertools import count, islice, pairwise
from pathlib import Path
from typing import Any, NamedTuple

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

Json = dict[str, Any]
STEP_FIELDS = {"n", "prev", "time", "by", "move", "events", "salt"}
CLOSING_FIELDS = {"key", "seal", "names", "names_note", "secret", "proof", "notices", "rotations"}
NEWEST_FORMAT = 2
SINCE_FORMAT_2 = ("Left", "Cancelled", "Expired", "Abandoned", "KeyChanged", "TokenReplaced")
FACES = list("123456")
COLOURS = ["red", "orange", "yellow", "green", "cyan", "blue", "purple", "grey"]
SAILORS = [colour + value for colour in COLOURS for value in "12334"]
TRICKS = {"any": ["trick"] * 8, "printed": ["trick-reroll", "trick-adjust"] * 3 + ["trick-both"] * 2}
SHIPS = {"red": "11122345", "blue": "1111223345", "yellow": "111122233445", "green": "1111222334455"}
TILES = [colour + value for colour, values in SHIPS.items() for value in values]
TICHU = [rank + suit for rank in "23456789TJQKA" for suit in "gkbr"] + ["dog", "dragon", "mahjong", "phoenix"]
TICHU_OPTIONS = ("target", "hands", "grand", "double_win", "last_dragon")


class Draw(NamedTuple):
    purpose: str
    pool: list[str]
    logged: list[Any]
    runs: list[int]  # The picks come in runs of these lengths, and within a run their order is free.


def need(holds: object, fault: str) -> None:
    if not holds:
        raise ValueError(fault)


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()


def canonical(value: Any) -> bytes:
    return json.dumps(value, ensure_ascii=False, sort_keys=True, separators=(",", ":")).encode()


def integer(text: str) -> int:
    need(re.fullmatch("0|-?[1-9][0-9]*", text) and abs(int(text)) < 2**53, f"{text!r} is no canonical integer")
    return int(text)


def unbase64(text: str) -> bytes:
    need(b64encode(b64decode(text)).decode() == text, f"{text!r} is no canonical base64")
    return b64decode(text)


def events(steps: list[Json], *types: str) -> list[Json]:
    return [event for step in steps for event in step["events"] if event["type"] in types]


def signed_text(note: str, key: str) -> str:
    name, key_id, encoded = key.split("+", 2)
    public = unbase64(encoded)
    need(public[0] == 1 and digest(f"{name}\n".encode() + public)[:8] == key_id, "the key does not fit its id")
    text, _, lines = note.rpartition("\n\n")
    need(re.fullmatch(r"(— \S+ \S+\n)+", lines), "a note's signature lines are malformed")
    signatures = [unbase64(line) for signer, line in re.findall(r"— (\S+) (\S+)", lines) if signer == name]
    ours = [signature[4:] for signature in signatures if signature[:4].hex() == key_id]
    need(ours, "a note is not signed by the record's key")
    for signature in ours:
        Ed25519PublicKey.from_public_bytes(public[1:]).verify(signature, f"{text}\n".encode())
    return f"{text}\n"


def check_inclusion(leaf: str, proof: str, key: str) -> None:
    path, _, checkpoint = proof.partition("\n\n")
    header, *rest = path.split("\n")
    index, *siblings = rest[1:] if rest[0].startswith("extra ") else rest
    need(header == "c2sp.org/tlog-proof@v1" and index.startswith("index "), "the proof is malformed")
    origin, size, root = signed_text(checkpoint, key).split("\n")[:3]
    node, a, z = sha256(b"\0" + leaf.encode()).digest(), integer(index.removeprefix("index ")), integer(size) - 1
    need(origin == key.split("+")[0] and 0 <= a <= z, "the proof does not fit its checkpoint")
    while z > 0:
        if a % 2 or a < z:
            need(siblings, "the proof is too short")
            sibling = unbase64(siblings.pop(0))
            node = sha256(b"\1" + (sibling + node if a % 2 else node + sibling)).digest()
        a, z = a // 2, z // 2
    need(not siblings and node == unbase64(root), "the proof does not lead to the ledger's root")


def check_rotations(closing: Json) -> Iterator[str]:
    key, notes = closing["key"], closing.get("rotations", [])
    if "proof" in closing:
        need(not notes, "a record with a proof has rotations")
        extra = closing["proof"].split("\n")[1]
        notes = json.loads(unbase64(extra.removeprefix("extra "))) if extra.startswith("extra ") else []
    for note in notes:
        kind, _, old, new, *_ = signed_text(note, key).split("\n")
        need((kind, new) == ("decklog rotation v1", f"new {key}"), "the rotations do not lead to the record's key")
        key = old.removeprefix("old ")
        signed_text(note, key)
        yield f"not checked: that it was the host, and no thief, who replaced the key {key}"


def seed(secret: str, entropy: list[str | None]) -> str:
    return digest(canonical(["decklog seed v1", secret, entropy]))


def picks(seed: str, draw: Draw) -> Iterator[str]:
    blocks = (hmac.digest(bytes.fromhex(seed), f"{draw.purpose}\n{i}".encode(), "sha256") for i in count())
    stream, pool = (byte for block in blocks for byte in block), sorted(draw.pool)
    while pool:
        width = 1 if len(pool) <= 256 else 2
        value, span = int.from_bytes(bytes(islice(stream, width)), "big"), 256**width
        if value < span - span % len(pool):
            yield pool[value % len(pool)] if draw.pool == FACES else pool.pop(value % len(pool))


def draws(steps: list[Json]) -> Iterator[tuple[int, Draw]]:
    """Each draw that the log shows, with the number of its step."""
    game, options = (steps[0]["events"][0][field] for field in ("game", "options"))
    if game in ("tichu", "tichu-booster"):
        deck = Counter({name: copies for name, copies in options.items() if name not in TICHU_OPTIONS})
        need(all(0 <= copies <= 99 for copies in deck.values()), "a booster has 0 to 99 copies")
    else:
        need(game in ("shanghaien", "jolly-roger"), f"{game!r} is no game of the specification")
        deck = Counter(TILES if game == "jolly-roger" else SAILORS + TRICKS[options["tricks"]])
    seen = 14 if options.get("grand") == "no" else 8
    deal, displays, throws, played = 0, count(1), Counter[int](), Counter[str]()
    for n, step in enumerate(steps):
        hands = [event for event in events([step], "Dealt") if game.startswith("tichu")]
        seats = [(hand["seat"], len(hand["cards"])) for hand in hands]
        need(seats == [(seat, seen) for seat in range(4)] * len(events([step], "HandStarted")), f"step {n} is misdealt")
        for event in step["events"]:
            if event["type"] == "HandStarted":
                deal, cards = deal + 1, [card for hand in hands for card in hand["cards"] + hand["unseen"]]
                yield n, Draw(f"hand {deal} deal", TICHU, cards, [seen, 14 - seen] * 4)
            elif event["type"] == "Dealt" and not hands:
                dealt, runs = (event["tiles"], [5]) if game == "jolly-roger" else (event["cards"], [1] * 6)
                deal, throws = deal + 1, Counter[int]()
                yield n, Draw(f"round {deal} deal", [*deck.elements()], dealt, runs)
                deck -= Counter(dealt)
            elif event["type"] == "DiceThrown":
                throws[event["seat"]] += not event["reroll"]
                which = "reroll" if event["reroll"] else f"throw {throws[event['seat']]}"
                yield n, Draw(f"round {deal} seat {event['seat']} {which}", FACES, event["dice"], [1, 1])
            elif event["type"] == "BoosterPlayed":
                played[event["booster"]] += 1
            elif event["type"] == "DisplayLaid":
                if deck.total() < 4:
                    deck, played = deck + played, Counter[str]()
                yield (
                    n,
                    Draw(f"display {next(displays)}", [*deck.elements()], event["boosters"], [min(4, deck.total())]),
                )
                deck -= Counter(event["boosters"])


def own_seed(chance: Json, secret: str | None, steps: list[Json]) -> str | None:
    """The seed of one stretch of the log, from Created or a Forked up to the next Forked."""
    if chance["source"] in ("seeded", "scripted"):
        need(secret is None, "a secret opens no commitment")
        return seed(chance["seed"], []) if chance["source"] == "seeded" else None
    need(chance["source"] in ("committed", "board"), "the source of chance is unknown")
    need(secret and digest(secret.encode()) == chance["commitment"], "no secret opens the commitment")
    entropy = {event["seat"]: event["entropy"] for event in events(steps, "Joined")}
    return seed(
        str(secret), [chance["entropy"]] if chance["source"] == "board" else [*map(entropy.get, sorted(entropy))]
    )


def check_draw(n: int, draw: Draw, own: str | None, kept: Json) -> str:
    """Says where the draw came from."""
    script, key = kept.get("script", {}).get(draw.purpose), kept.get("seed") or own
    pool = Counter(draw.pool * 2 if draw.pool == FACES else draw.pool)
    if script is not None and len(script) == sum(draw.runs) and Counter(script) <= pool:
        source, due = "kept", iter(script)
    elif key:
        source, due = "kept" if kept.get("seed") else "own", picks(key, draw)
    else:
        return "imported"
    logged = map(str, draw.logged)
    same = all(sorted(islice(due, run)) == sorted(islice(logged, run)) for run in draw.runs)
    need(same and len(draw.logged) == sum(draw.runs), f"step {n}: {draw.purpose} is not what chance gave")
    return source


def check_chance(steps: list[Json], closing: Json) -> Iterator[str]:
    created, forks = steps[0]["events"][0], events(steps, "Forked")
    starts = [0, *(step["n"] for step in steps for _ in events([step], "Forked")), len(steps)]
    chances = [created["chance"], *(fork | {"source": "committed"} for fork in forks)]
    last = [event["secret"] for event in [*events(steps[-1:], "Revealed"), closing] if "secret" in event]
    need(len(last) <= 1, "the secret is given twice")
    secrets = [*(fork["secret"] for fork in forks), last[0] if last else None]
    made, sources = list(draws(steps)), Counter[str]()
    for chance, secret, (start, end) in zip(chances, secrets, pairwise(starts), strict=True):
        own, kept = own_seed(chance, secret, steps[start:end]), chance.get("kept") or {}
        sources.update(check_draw(n, draw, own, kept) for n, draw in made if start <= n < end)
        if secret:
            yield f"checked: the commitment of step {start}"
    yield f"checked: {sources['own'] + sources['kept']} of {len(made)} draws"
    if sources["imported"]:
        yield f"not checked: {sources['imported']} draws of an import, which has no seed"
    if sources["kept"]:
        yield f"not checked: that the chance which a fork kept, for {sources['kept']} draws, was its parent's"
    if created["chance"]["source"] == "seeded":
        yield "not checked: that nobody knew the draws, since the seed was chosen and is public"


def check_format(steps: list[Json]) -> None:
    current = 0
    for n, step in enumerate(steps):
        for event in events([step], "Upgraded" if n else "Created"):
            need(event["format"] in range(1, NEWEST_FORMAT + 1), f"the format is not from 1 to {NEWEST_FORMAT}")
            need(event["format"] > current and len(step["events"]) == 1, f"step {n} is no proper change of format")
            current = event["format"]
        signs = any(event["terms"].get("signed") for event in events([step], "Created", "Forked"))
        need(current >= 2 or not (signs or events([step], *SINCE_FORMAT_2)), f"step {n} needs format 2")


def check_signatures(steps: list[Json], lines: list[bytes]) -> Iterator[str]:
    keys: dict[int, str | None] = {}
    last_steps, moves, opening = dict[int, int](), Counter[bool](), steps[0]["events"][0]

    def check(n: int, seat: int, kind: str, value: str, signed: Json) -> None:
        seen = signed["seen"]
        need(last_steps[seat] <= seen < n, f"step {n} is signed for another moment")
        text = (
            f"decklog {kind} v1\nid {opening['id']}\nseat {seat}\nseen {seen} {digest(lines[seen])}\n{kind} {value}\n"
        )
        key = Ed25519PublicKey.from_public_bytes(unbase64(keys[seat] or ""))
        key.verify(unbase64(signed["signature"]), text.encode())

    for n, step in enumerate(steps):
        first, by = step["events"][0], step["by"]
        signs = step["move"] is not None and bool(keys.get(by)) and first["type"] != "TimedOut"
        need(signs == ("signed" in step), f"step {n} lacks a signature, or has one that does not belong there")
        if signs:
            check(n, by, "move", step["signed"]["text"], step["signed"])
        moves[signs] += step["move"] is not None
        if first["type"] == "Forked":
            keys, opening = {}, first
        elif first["type"] == "Left":
            need(len(keys) < (4 if "tichu" in steps[0]["events"][0]["game"] else 2), f"step {n} is after the start")
            del keys[first["seat"]]
        elif first["type"] in ("Joined", "KeyChanged"):
            seat, key = first["seat"], first.get("key")
            need((seat in keys) == (first["type"] == "KeyChanged"), f"step {n} does not fit who is seated")
            need(not key or opening["terms"].get("signed"), f"step {n} has a key, and the game is not signed")
            if "signature" in first:
                check(n, seat, "key", key, first)
            elif first["type"] == "KeyChanged":
                yield f"not checked: that the player of seat {seat} asked for the new key in step {n}"
            keys[seat], last_steps[seat] = key, n
            if key:
                yield f"not checked: that {key} is the key of the player in seat {seat}"
        last_steps[by] = n
    yield f"checked: the players' signatures on {moves[True]} of {moves.total()} moves"


def verify(data: bytes, pinned: str | None) -> Iterator[str]:
    data = data.removeprefix(b"\xef\xbb\xbf")
    end = b"\r\n" if b"\r\n" in data else b"\n"
    lines = data.removesuffix(end).split(end)
    *steps, closing = values = [json.loads(line, parse_int=integer, parse_float=integer) for line in lines]
    for number, (line, value) in enumerate(zip(lines, values, strict=True), 1):
        need(canonical(value) == line, f"line {number} is not canonical")
    need(steps and closing.keys() <= CLOSING_FIELDS, "a record is its steps and then a closing line")
    need([event["type"] for event in steps[0]["events"]] == ["Created"], "step 0 does not create a game")
    check_format(steps)
    head, time = None, 0
    for n, step in enumerate(steps):
        need(step.keys() - {"signed"} == STEP_FIELDS and step["events"], f"step {n} has the wrong fields")
        need(step["n"] == n and step["prev"] == head, f"step {n} does not follow the step before")
        need(step["time"] is None or step["time"] >= time, f"step {n} goes back in time")
        head, time = digest(lines[n]), step["time"] or time
    yield f"checked: the canonical bytes and the chain of {len(steps)} steps"

    key, game_id = closing["key"], events(steps, "Created", "Forked")[-1]["id"]
    need(pinned in (None, key), "the record is signed by another key")
    seal = f"decklog seal v1\nid {game_id}\nsteps {len(steps)}\nhash {head}\n"
    names = f"decklog names v1\nid {game_id}\nhash {head}\nnames {digest(canonical(closing['names']))}\n"
    need(signed_text(closing["seal"], key) == seal, "the seal is not of these steps")
    need(signed_text(closing["names_note"], key) == names, "the names note is not of these names")
    yield f"checked: the seal and the names, signed by {key}"
    for notice in closing.get("notices", []):
        need(signed_text(notice, key).startswith("decklog restore v1\n"), "a notice is not of a restore")
        yield "not checked: what was lost when the host restored a backup, as it says it did"
    yield from check_rotations(closing)
    yield from check_signatures(steps, lines)
    yield from check_chance(steps, closing)
    if "proof" in closing:
        check_inclusion(seal, closing["proof"], key)
    yield (
        "not checked: whether the ledger in the proof is the one that others see"
        if "proof" in closing
        else "not checked: the ledger, for lack of a proof"
    )
    if not events(steps[-1:], "Ended"):
        yield "not checked: how the game went on, since it has not ended"
    if pinned is None:
        yield "not checked: whose key that is"
    yield "not checked: the moves and scores, which take the rules"


def main(arguments: list[str]) -> int:
    try:
        need(len(arguments) in (1, 2), "usage: python verify.py RECORD [VERIFIER_KEY]")
        for finding in verify(Path(arguments[0]).read_bytes(), arguments[1] if arguments[1:] else None):
            print(finding)
    except InvalidSignature:
        print("FAILED: a signature does not hold")
    except (OSError, ValueError) as fault:
        print("FAILED:", str(fault).encode("unicode_escape").decode())
    except (AttributeError, LookupError, RecursionError, TypeError) as fault:
        print(f"FAILED: the record is malformed: {fault!a}")
    else:
        print("OK")
        return 0
    return 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
