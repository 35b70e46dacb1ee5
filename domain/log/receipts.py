"""Checks a sealed log against the receipts that its host gave to the players."""

import re
from collections.abc import Callable, Collection, Sequence
from typing import Any

from msgspec import DecodeError, Raw, json

from ..rules.refusal import InputError
from .chain import AuditFailure, Chain
from .notes import BadNote, note_text
from .statements import Receipt
from .step import Step

Receipts = Sequence[tuple[Receipt, str]]
"""Receipts, each with the signed note that it was parsed from. `check_receipts` verifies the signatures."""

_NOTE = re.compile(rf"{Receipt.kind}\n(?:[^\n]+\n){{1,8}}\n(?:— [^\n]+\n){{1,100}}")
_QUOTED_NOTE = re.compile(rf'(?<!\\)"{Receipt.kind}(?:[^"\\]|\\.)*+"')


def read_receipts(text: str) -> Receipts:
    """Finds the receipts in a file: plain notes one after another, or strings anywhere in JSON or JSON Lines."""
    text = text.replace("\r\n", "\n").rstrip() + "\n"
    notes = _NOTE.findall(text) or _notes_in_json(text)
    if not notes:
        raise InputError("The file holds no receipt.")
    try:
        return [(Receipt.parse(note_text(note)), note) for note in dict.fromkeys(notes)]
    except BadNote as error:
        raise InputError(f"A receipt is damaged: {error}.") from None


def check_receipts(chain: Chain, receipts: Receipts, commitment: str | None) -> None:
    """Fails if a receipt contradicts the log, with the two signed notes as evidence. The chain must be valid."""
    assert chain.history and chain.seal and chain.closing
    ours = sorted((each for each in receipts if each[0].id == chain.seal.id), key=lambda each: each[0].n)
    if receipts and not ours:
        raise AuditFailure(None, f"None of the receipts is for this log. The first is for {receipts[0][0].id}.")
    for receipt, note in ours:
        try:
            chain.history.open(note)
        except BadNote as error:
            raise AuditFailure(
                None, f"The receipt for step {receipt.n} is not from this record's signer: {error}."
            ) from None
        if contradiction := _contradiction(chain, receipt, commitment):
            problem = f"The host signed two statements that contradict each other. {contradiction}"
            raise AuditFailure(min(receipt.n, len(chain.steps)), problem, (note, chain.closing.seal))


def check_names(
    chain: Chain, receipts: Receipts, names_of: Callable[[Step[Any]], tuple[str, Collection[str]]]
) -> list[str]:
    """Compares the names in verified receipts with those in the record, and returns caveats.

    `names_of` returns the record's name for the player who caused a step, and all players' names. A renamed player is
    only a caveat. The audit fails if the record gives a receipt's name to another player.
    """
    assert chain.seal and chain.closing
    caveats = []
    for receipt, note in receipts:
        if receipt.id != chain.seal.id or receipt.name is None:
            continue
        own, everybody = names_of(chain.steps[receipt.n])
        if not own or receipt.name == _as_json(own):
            continue
        if receipt.name in map(_as_json, everybody):
            problem = (
                f"Names were swapped: the receipt for step {receipt.n} has {receipt.name}, the record {_as_json(own)}."
            )
            raise AuditFailure(None, problem, (note, chain.closing.names_note))
        caveats.append(f"The host has changed a name: its receipt has {receipt.name}, and the record {_as_json(own)}.")
    return caveats


def _contradiction(chain: Chain, receipt: Receipt, commitment: str | None) -> str | None:
    if receipt.n >= len(chain.steps):
        return f"A receipt is for step {receipt.n}, and the sealed log ends with step {len(chain.steps) - 1}."
    step = chain.steps[receipt.n]
    if receipt.commitment not in (None, commitment):
        return "The receipt for joining holds another commitment than the sealed log."
    if receipt.entropy not in (None, _as_json(getattr(step.events[0], "entropy", None))):
        return f"The receipt for step {step.n} holds other entropy than the sealed log."
    if receipt.key not in (None, getattr(step.events[0], "key", None)):
        return f"The receipt for step {step.n} holds another key for the seat than the sealed log."
    if receipt.seat is not None and (receipt.seat, receipt.move) != (step.by, step.move):
        sent, logged = f"seat {receipt.seat}: {receipt.move}", f"seat {step.by}: {step.move}"
        return f"The receipt for step {step.n} has '{sent}', and the sealed log has '{logged}'."
    if receipt.hash != chain.hashes[step.n]:
        return f"The receipt for step {step.n} is of another history: that step, or an earlier one, was changed."
    return None


def _as_json(text: str | None) -> str:
    return json.encode(text).decode()


def _notes_in_json(text: str) -> list[str]:
    """Finds the notes in JSON without decoding all of it, which could take thirty times its size in memory."""
    if not _is_json(text):
        for number, line in enumerate(text.split("\n"), 1):
            if line.strip() and not _is_json(line):
                raise InputError(
                    "This is neither a receipt nor JSON that holds one, or it is nested too deeply.", number
                )
    return [json.decode(found[0]) for found in _QUOTED_NOTE.finditer(text)]


def _is_json(text: str) -> bool:
    try:
        json.decode(text, type=Raw)
    except (DecodeError, RecursionError):
        return False
    return True
