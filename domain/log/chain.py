"""The audit checks that apply to every log: its steps are canonical, correctly chained, and sealed."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from msgspec import UNSET, DecodeError, Struct, UnsetType, ValidationError, convert, json
from msgspec.structs import replace

from ..rules.words import abridged, counted
from .canonical import canonical, digest
from .formats import Upgraded, format_for, validate_format
from .interventions import Intervention, summed_up
from .notes import BadNote, Verifier
from .record import Closing, Record, open_closing, read_closing
from .rotations import KeyHistory
from .statements import Restored, Seal
from .step import SALT_LENGTH, Step

T = TypeVar("T")

EDITED = (
    "The host's seal does not cover these steps. Anybody who had the file could have put this fault in, "
    "so it proves nothing against a player or the host."
)

_UNREADABLE = (DecodeError, UnicodeError, RecursionError)
_SALT = re.compile(f"[0-9a-f]{{{SALT_LENGTH}}}")


class Verdict(Struct, frozen=True):
    """The result of an audit. If it failed because of a step, `step` is the first such step.

    `caveats` say what the audit could not prove. `evidence` holds signed notes that contradict each other. For a log
    that passes, `proved` says what was checked, and `interventions` what a director or the host did to it.
    """

    id: str | None
    ok: bool
    step: int | None = None
    problem: str | None = None
    caveats: Sequence[str] = ()
    evidence: Sequence[str] | UnsetType = UNSET
    proved: Sequence[str] = ()
    interventions: Sequence[Intervention] = ()


def own_caveats(verdict: Verdict) -> list[str]:
    """Returns its caveats without the one that only sums up its interventions."""
    summary = summed_up(verdict.interventions)
    return [each for each in verdict.caveats if each not in summary]


class AuditFailure(Exception):
    """Raised when a log fails its audit. It says what is wrong and, if it can, in which step."""

    def __init__(self, step: int | None, problem: str, evidence: Sequence[str] = ()) -> None:
        super().__init__(step, problem, evidence)
        self.evidence = evidence
        self.step = step
        self.problem = problem

    def verdict(self, log_id: str | None, chain: "Chain | None", pinned: Verifier | None) -> Verdict:
        """Makes the failed verdict. It lists any restores and new keys, which can make an honest host fail."""
        restores = [notice.tell() for notice in chain.notices] if chain else []
        rotations = chain.history.tell() if chain and chain.history else []
        edited = [EDITED] if chain and chain.is_unsealed_besides(self, pinned) else []
        return Verdict(log_id, False, self.step, self.problem, [*edited, *restores, *rotations], self.evidence or UNSET)


class Header(Struct, frozen=True):
    """The fields that the first event of every log has, in every format."""

    format: int
    id: str
    game: str
    type: str
    rules: int = 1
    """The version of the game's rules. A tournament leaves it out while it is 1."""


class _First(Struct):
    events: list[Header]


def read_header(line: bytes) -> Header:
    try:
        header = json.decode(line, type=_First).events[0]
    except (*_UNREADABLE, IndexError):
        raise AuditFailure(0, "The first line is not the first step of a log.") from None
    readable_format(header.format, 0)
    return header


def readable_format(number: int, step: int) -> int:
    """Returns the format that a step names, or fails if this decklog cannot read it."""
    if reason := validate_format(number):
        raise AuditFailure(step, reason)
    return number


class Chain:
    """Reads a record's steps and its closing line for an audit, and checks the hash chain.

    `steps` are those before the first step that is unreadable or out of place. That failure is raised only by `check`,
    so that the caller can first look for an earlier one by replaying `steps`.
    """

    def __init__(self, record: Record, decoder: json.Decoder[Step[Any]]) -> None:
        self.steps: list[Step[Any]] = []
        self.hashes = [digest(line) for line in record.lines]
        self.closing: Closing | None = None
        self.key: Verifier | None = None
        self.history: KeyHistory | None = None
        self.seal: Seal | None = None
        self.notices: list[Restored] = []
        self._lines = record.lines
        self._decoder = decoder
        self._seal_error = ""
        self._failure: AuditFailure | None = None
        try:
            self.closing = read_closing(record.closing)
            self.history, self.seal, self.notices = open_closing(self.closing)
            self.key = self.history.key
        except BadNote as error:
            self._seal_error = str(error)
        try:
            self._read()
        except AuditFailure as failure:
            self._failure = failure

    def check(self, log_id: str, pinned: Verifier | None) -> None:
        """Raises an `AuditFailure` unless the chain and its seal are intact. `pinned` is the expected signer."""
        self.check_steps(self.seal)
        if self.seal is None:
            raise AuditFailure(None, self._seal_error)
        if self.seal.id != log_id:
            raise AuditFailure(None, f"The seal is for another log, {self.seal.id}.")
        if pinned and str(pinned) != str(self.key):
            raise AuditFailure(None, f"It is signed by {self.key}, not by the key that you gave.")

    def check_steps(self, seal: Seal | None) -> None:
        """Checks that the steps form one chain and, if there is a seal, that they are the ones that it covers."""
        if self._failure:
            raise self._failure
        count = len(self.steps)
        if seal and seal.steps != count:
            raise AuditFailure(min(seal.steps, count), f"The seal is for {seal.steps} steps, and there are {count}.")
        if seal and seal.hash != self.hashes[-1]:
            raise AuditFailure(count - 1, "The step was changed: its hash is not the one that was sealed.")

    def is_unsealed_besides(self, failure: AuditFailure, pinned: Verifier | None) -> bool:
        """Says whether the chain or its seal is broken too, which that failure does not tell."""
        try:
            self.check(self.seal.id if self.seal else "", pinned)
        except AuditFailure as broken:
            return broken.args != failure.args
        return False

    def read_names(self, kind: type[T]) -> T:
        """Returns the names in the checked closing line of a log that has no secret to reveal."""
        assert self.closing is not None
        if self.closing.secret is not None:
            raise AuditFailure(None, "The closing line holds a secret that does not belong there.")
        try:
            return convert(self.closing.names, kind)
        except ValidationError as error:
            raise AuditFailure(None, f"The names cannot be read: {abridged(error)}.") from None

    def proved(self) -> str:
        assert self.key
        return f"The hash chain of {counted(len(self.steps), 'step')} is unbroken, and is sealed by {self.key.name}."

    def caveats(self, pinned: Verifier | None, *, closed: bool) -> Iterator[str]:
        assert self.key and self.closing
        if not pinned:
            yield (
                f"The signature by {self.key.name} is valid, but you gave no key to compare it with. "
                "Ask the director for the key, and pass it as --key."
            )
        if closed and self.closing.proof is None:
            yield "The record does not name its place in its host's ledger."
        for notice in self.notices:
            yield notice.tell()

    def steps_after_failure(self) -> Iterator[Step[Any]]:
        """Yields the readable steps after a break in the chain. One may reveal the secret for earlier draws."""
        for line in self._lines[len(self.steps) :]:
            with suppress(*_UNREADABLE):
                yield self._decoder.decode(line)

    def _read(self) -> None:
        prev, decode, log_format = None, self._decoder.decode, read_header(self._lines[0]).format
        for n, line in enumerate(self._lines):
            try:
                step = decode(line)
            except _UNREADABLE as error:
                raise AuditFailure(n, f"Line {n + 1} cannot be read as a step: {abridged(error)}.") from None
            if step.n != n:
                raise self._out_of_place(n, step)
            if step.prev != prev:
                raise self._broken_link(n, step)
            if canonical(step) != line:
                raise AuditFailure(n, "The step is not in canonical form: a key is doubled, or its spelling changed.")
            if not step.events:
                raise AuditFailure(n, "The step has no events.")
            log_format = _format_after(step, log_format)
            self.steps.append(step)
            prev = self.hashes[n]

    def _out_of_place(self, n: int, step: Step[Any]) -> AuditFailure:
        """Explains a wrong step number. Of two lines with one number, it blames the one that nothing links to."""
        if step.n < n and self.hashes[step.n] != self.hashes[n] and self._links_to(n, self.hashes[n]):
            return AuditFailure(
                step.n, f"The step was added: the log goes on from another step {step.n}, in line {n + 1}."
            )
        return AuditFailure(n, f"Step {step.n} stands where step {n} should be.")

    def _broken_link(self, n: int, step: Step[Any]) -> AuditFailure:
        """Explains a wrong `prev` in step `n`, by finding out whether that step or the one before was changed.

        The next step or the seal shows which it was, unless steps are missing.
        """
        if n > 0:
            only_its_link = self._links_to(n, digest(canonical(replace(step, prev=self.hashes[n - 1]))))
            none_missing = self.seal and self.seal.steps == len(self._lines)
            if self._links_to(n, self.hashes[n]) or (none_missing and not only_its_link):
                return AuditFailure(n - 1, "The step was changed: its hash is not the one that the next step holds.")
        return AuditFailure(n, "The step does not hold the hash of the step before it.")

    def _links_to(self, n: int, step_hash: str) -> bool:
        """Returns whether what follows line `n`, a step or the seal, holds this hash."""
        if n + 1 < len(self._lines):
            return step_hash.encode() in self._lines[n + 1]
        return self.seal is not None and self.seal.hash == step_hash


def _format_after(step: Step[Any], log_format: int) -> int:
    """Checks that the log's format can hold the step. Only an `Upgraded` step raises that format."""
    needed = max(format_for(step.events), 2 if step.signed else 1)
    if Upgraded not in map(type, step.events):
        check_format(step, needed, log_format)
        return log_format
    if readable_format(needed, step.n) <= log_format or len(step.events) > 1 or (step.by, step.move) != (None, None):
        raise AuditFailure(step.n, "A change of format is a step of its own, and goes to a newer format.")
    return needed


def check_format(step: Step[Any], needed: int, log_format: int) -> None:
    if needed > log_format:
        raise AuditFailure(step.n, f"The step needs format {needed}, and the log has format {log_format}.")


def check_no_move(step: Step[Any]) -> None:
    """Checks a step of a log in which nobody has a seat: a tournament's or a season's."""
    if (step.by, step.move) != (None, None) or step.signed:
        raise AuditFailure(step.n, "A step of this log has no seat, no move and no signature.")


def check_time_and_salt(step: Step[Any], earlier: int | None) -> None:
    """Checks that a step that was written live has a salt, and a time that is not before the previous step's."""
    if step.salt is None or not _SALT.fullmatch(step.salt):
        raise AuditFailure(step.n, "The step has no proper salt.")
    if step.time is None or step.time < (earlier or 0):
        raise AuditFailure(step.n, "The step has no time, or an earlier one than the step before it.")
