"""The repositories for what is stored beside the logs. `application/ports.py` describes each method."""

from collections.abc import Sequence

from msgspec import json, structs
from sqlalchemy import bindparam, delete, func, insert, select, update

from ..application.model import IdempotencyRecord, JobRecord, Labels, Player, RefusedAttempt
from .connection import Connection
from .schema import (
    entries,
    host,
    idempotency_keys,
    imported_files,
    job_answers,
    jobs,
    keyed_requests,
    labels,
    players,
    refusals,
    reviews,
    uptime,
)


class _Repository:
    def __init__(self, db: Connection) -> None:
        self._db = db


PLAYERS = select(*players.c[Player.__struct_fields__])
PLAYERS_VERSION = select(host.c.access)
_BY_IDS = PLAYERS.where(players.c.id.in_(bindparam("ids", expanding=True)))
_BY_TOKEN = PLAYERS.add_columns(PLAYERS_VERSION.scalar_subquery()).where(players.c.token_hash == bindparam("hash"))
_IDS_AT_ONCE = 500
_KEPT_ID = func.coalesce(players.c.merged_into, players.c.id)
_KEPT_OF = select(_KEPT_ID).where(players.c.id == bindparam("player"))
_MERGED = select(players.c.id).where(players.c.merged_into == bindparam("kept")).order_by(players.c.id)
_ENTERED = select(_KEPT_ID).join_from(entries, players, players.c.id == entries.c.player).correlate(None)


class SqlPlayers(_Repository):
    def get(self, *ids: str) -> list[Player]:
        batches = (ids[start : start + _IDS_AT_ONCE] for start in range(0, len(ids), _IDS_AT_ONCE))
        return [Player(*row) for batch in batches for row in self._db.rows(_BY_IDS, ids=batch)]

    def by_token(self, token_hash: str) -> tuple[Player, int] | None:
        row = self._db.row(_BY_TOKEN, hash=token_hash)
        return (Player(*row[:-1]), row[-1]) if row else None

    def version(self) -> int:
        return self._db.value(PLAYERS_VERSION)

    def named(self, name: str) -> list[Player]:
        query = PLAYERS.where(players.c.name == name, players.c.merged_into.is_(None)).order_by(players.c.id)
        return [Player(*row) for row in self._db.rows(query)]

    def ids_of(self, player_id: str) -> list[str]:
        kept = self._db.value(_KEPT_OF, player=player_id) or player_id
        return [kept, *self._db.column(_MERGED, kept=kept)]

    def page(self, after: str, limit: int) -> list[Player]:
        query = PLAYERS.where(players.c.id > after).order_by(players.c.id).limit(limit)
        return [Player(*row) for row in self._db.rows(query)]

    def regulars(self) -> list[Player]:
        query = PLAYERS.where(players.c.id.in_(_ENTERED), players.c.role.in_(("player", "director")))
        return [Player(*row) for row in self._db.rows(query)]

    def add(self, player: Player, token_hash: str | None) -> None:
        self._db.run(insert(players), **structs.asdict(player), token_hash=token_hash)

    def update(self, *ids: str, **values: str) -> None:
        self._db.run(update(players).where(players.c.id.in_(ids)).values(values))
        self._db.run(update(host).values(access=host.c.access + 1))

    def sign_up_is_open(self) -> bool:
        return bool(self._db.value(select(host.c.sign_up)))

    def set_sign_up(self, is_open: bool) -> None:
        self._db.run(update(host).values(sign_up=int(is_open)))


_LABELS = select(*labels.c["kind", "key", "text", "salt"]).where(labels.c.log == bindparam("log"))
_REMOVE_LABEL = delete(labels).where(*(column == bindparam(column.name) for column in labels.primary_key))


class SqlLabels(_Repository):
    def of(self, log: str) -> Labels:
        return {(kind, key): (text, salt) for kind, key, text, salt in self._db.rows(_LABELS, log=log)}

    def put(self, log: str, kind: str, key: str, text: str, salt: str | None) -> None:
        self._db.run(_REMOVE_LABEL, log=log, kind=kind, key=key)
        self._db.run(insert(labels), log=log, kind=kind, key=key, text=text, salt=salt)


_KEY = list(idempotency_keys.primary_key)
_RECORD = select(idempotency_keys).where(*(column == bindparam(column.name) for column in _KEY))
_ADD_RECORD = insert(idempotency_keys).inline()


class SqlIdempotency(_Repository):
    def get(self, game: str, player: str, key: str) -> IdempotencyRecord | None:
        row = self._db.row(_RECORD, game=game, player=player, key=key)
        return IdempotencyRecord(*row) if row else None

    def add(self, records: Sequence[IdempotencyRecord]) -> None:
        self._db.in_bulk(_ADD_RECORD, [{"game": each.game_id, **structs.asdict(each)} for each in records])

    def answer_to(self, digest: str) -> bytes | None:
        return self._db.value(select(keyed_requests.c.answer).where(keyed_requests.c.digest == digest))

    def keep_answer(self, digest: str, answer: bytes) -> None:
        self._db.run(insert(keyed_requests), digest=digest, answer=answer)


_OF_SEAT = (refusals.c.game == bindparam("game"), refusals.c.seat == bindparam("seat"))
_LAST_REFUSAL = select(func.coalesce(func.max(refusals.c.number), 0)).where(*_OF_SEAT)
_FORGET_REFUSALS = delete(refusals).where(*_OF_SEAT, refusals.c.number <= bindparam("upto"))
_REFUSALS = (
    select(*refusals.c[RefusedAttempt.__struct_fields__])
    .where(refusals.c.game == bindparam("game"))
    .order_by(refusals.c.time, refusals.c.number)
)


class SqlRefusals(_Repository):
    def of(self, game: str) -> list[RefusedAttempt]:
        return [RefusedAttempt(*row) for row in self._db.rows(_REFUSALS, game=game)]

    def add(self, game: str, attempt: RefusedAttempt, keep: int) -> None:
        number = self._db.value(_LAST_REFUSAL, game=game, seat=attempt.seat) + 1
        self._db.run(insert(refusals), game=game, number=number, **structs.asdict(attempt))
        self._db.run(_FORGET_REFUSALS, game=game, seat=attempt.seat, upto=number - keep)


_IMPORTED = select(imported_files.c.games).where(imported_files.c.digest == bindparam("digest"))


class SqlImportedFiles(_Repository):
    def get(self, digest: str) -> bytes | None:
        return self._db.value(_IMPORTED, digest=digest)

    def add(self, digest: str, games: bytes) -> None:
        if self.get(digest) is None:
            self._db.run(insert(imported_files), digest=digest, games=games)


class SqlJobs(_Repository):
    def get(self, job: str) -> tuple[JobRecord, int] | None:
        row = self._db.row(select(jobs.c.state, jobs.c.updated).where(jobs.c.id == job))
        return (json.decode(row[0], type=JobRecord), row[1]) if row else None

    def put(self, record: JobRecord, updated: int) -> None:
        self._db.run(delete(jobs).where(jobs.c.id == record.progress.id))
        self._db.run(insert(jobs), id=record.progress.id, state=json.encode(record), updated=updated)

    def add_part(self, job: str, n: int, data: bytes) -> None:
        self._db.run(insert(job_answers), job=job, n=n, data=data)

    def body(self, job: str) -> bytes:
        parts = select(job_answers.c.data).where(job_answers.c.job == job).order_by(job_answers.c.n)
        return b"".join(self._db.column(parts))

    def stale(self, now: int, age: int) -> list[str]:
        return self._db.column(select(jobs.c.id).where(~jobs.c.updated.between(now - age, now + age)))

    def remove(self, job: str) -> None:
        self._db.run(delete(job_answers).where(job_answers.c.job == job))
        self._db.run(delete(jobs).where(jobs.c.id == job))


class SqlReviews(_Repository):
    def get(self, game: str) -> bytes | None:
        return self._db.value(select(reviews.c.data).where(reviews.c.game == game))

    def put(self, game: str, data: bytes) -> None:
        self._db.run(delete(reviews).where(reviews.c.game == game))
        self._db.run(insert(reviews), game=game, data=data)


_UPTIME = select(uptime.c.milliseconds)
_ADVANCE = update(uptime).where(uptime.c.milliseconds < bindparam("now")).values(milliseconds=bindparam("now"))


class SqlUptime(_Repository):
    def get(self) -> int:
        return self._db.value(_UPTIME)

    def advance(self, uptime: int) -> int:
        self._db.run(_ADVANCE, now=uptime)
        return self.get()
