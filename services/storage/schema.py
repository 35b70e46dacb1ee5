"""The store's tables. Columns hold only numbers, text and bytes, which both drivers pass as they are."""

from sqlalchemy import BigInteger, Column, Double, Identity, Index, Integer, LargeBinary, MetaData, Table, Text, text

REVISIONS = ("0001", "0002")
"""Every schema that this version can open, oldest first."""
REVISION = REVISIONS[-1]

metadata = MetaData()

# In SQLite only INTEGER makes a key the row's own id; it has 64 bits there.
Position = BigInteger().with_variant(Integer, "sqlite")


def _where_set(name: str, column: str, *more: str) -> Index:
    condition = text(f"{column} IS NOT NULL")
    return Index(name, column, *more, sqlite_where=condition, postgresql_where=condition)


# Primary data: backed up, never rebuilt.

host = Table(
    "host",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("key", Text),
    # Rises with each change to a player.
    Column("access", BigInteger, nullable=False),
    # Unused. A node of the first release needs it to find out that the store is newer than itself.
    Column("beat", BigInteger, nullable=False),
    Column("sign_up", Integer, nullable=False),
)

uptime = Table(
    "uptime",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("milliseconds", BigInteger, nullable=False),
)

steps = Table(
    "steps",
    metadata,
    # In the order of insertion. On PostgreSQL it has gaps, and a lower one may be committed after a higher one.
    Column("position", Position, Identity(), primary_key=True),
    Column("log", Text, nullable=False),
    Column("n", Integer, nullable=False),
    Column("line", LargeBinary, nullable=False),
    # On the last step of an append, if time then counts for the game.
    Column("uptime", BigInteger),
    Index("steps_log_n", "log", "n", unique=True),
)

logs = Table(
    "logs",
    metadata,
    Column("id", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("secret", Text),
    Column("lineups", LargeBinary, nullable=False),
    Column("source", Text),
    Column("closing", LargeBinary),
    Column("creator", Text),
    Column("warnings", LargeBinary),
    # Given by the sequencer, after the commit that created the log.
    Column("number", BigInteger),
    Index("logs_number", "number", unique=True),
    # For finding the logs of a kind, or an id by its start.
    # The primary key follows PostgreSQL's collation, in which "aa" may come after "z".
    Index("logs_id_bytes", "kind", "id", postgresql_ops={"id": "text_pattern_ops"}),
)

# New logs that are so long that their first steps are stored in commits of their own, before their row in `logs`.
staged_logs = Table("staged_logs", metadata, Column("id", Text, primary_key=True))

# Seals that the sequencer has yet to put in the ledger.
seal_queue = Table(
    "seal_queue",
    metadata,
    Column("log", Text, primary_key=True),
    Column("n", Integer, nullable=False),
    Column("note", Text, nullable=False),
)

seals = Table(
    "seals",
    metadata,
    Column("log", Text, primary_key=True),
    Column("leaf", BigInteger, nullable=False),
    Column("note", Text, nullable=False),
    Index("seals_leaf", "leaf", unique=True),
)

ledger = Table(
    "ledger",
    metadata,
    Column("level", Integer, primary_key=True, autoincrement=False),
    Column("node", BigInteger, primary_key=True, autoincrement=False),
    Column("hash", LargeBinary, nullable=False),
    sqlite_with_rowid=False,
)

notices = Table(
    "notices",
    metadata,
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("position", BigInteger, nullable=False),
    Column("note", Text, nullable=False),
)

players = Table(
    "players",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("role", Text, nullable=False),
    Column("token_hash", Text),
    # The kept id of this person. That player is never merged itself, so there are no chains to follow.
    Column("merged_into", Text),
    Index("players_token", "token_hash", unique=True),
    _where_set("players_merged_into", "merged_into"),
)

labels = Table(
    "labels",
    metadata,
    Column("log", Text, primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("text", Text, nullable=False),
    Column("salt", Text),
)

idempotency_keys = Table(
    "idempotency_keys",
    metadata,
    Column("game", Text, primary_key=True),
    Column("player", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("move", Text, nullable=False),
    Column("n", Integer, nullable=False),
    Column("version", Integer, nullable=False),
    sqlite_with_rowid=False,
)

# The other requests that were done under an Idempotency-Key, by the hash of their caller, key, path and body.
keyed_requests = Table(
    "keyed_requests",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("answer", LargeBinary, nullable=False),
)

refusals = Table(
    "refusals",
    metadata,
    Column("game", Text, primary_key=True),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("time", BigInteger, nullable=False),
    Column("version", Integer, nullable=False),
    Column("code", Text, nullable=False),
    Column("move", Text, nullable=False),
    Column("reason", Text, nullable=False),
    sqlite_with_rowid=False,
)

# The files whose games are all stored, by the hash of their bytes. Without a row, a file is only judged again.
imported_files = Table(
    "imported_files",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("games", LargeBinary, nullable=False),
    sqlite_with_rowid=False,
)

# A cache: a snapshot that is stale or damaged is passed over.
snapshots = Table(
    "snapshots",
    metadata,
    Column("log", Text, primary_key=True),
    Column("n", Integer, primary_key=True, autoincrement=False),
    Column("data", LargeBinary, nullable=False),
)

# A cache: a review that is stale or damaged is made again.
reviews = Table(
    "reviews",
    metadata,
    Column("game", Text, primary_key=True),
    Column("data", LargeBinary, nullable=False),
)

# Short-lived: what a caller who polls a job is told, and the body of the job's answer in parts.
jobs = Table(
    "jobs",
    metadata,
    Column("id", Text, primary_key=True),
    Column("state", LargeBinary, nullable=False),
    Column("updated", BigInteger, nullable=False),
)

job_answers = Table(
    "job_answers",
    metadata,
    Column("job", Text, primary_key=True),
    Column("n", Integer, primary_key=True, autoincrement=False),
    Column("data", LargeBinary, nullable=False),
)

# The health check writes here, to find out whether a write can succeed.
write_probe = Table(
    "write_probe",
    metadata,
    Column("data", LargeBinary, nullable=False),
    Column("id", Integer, primary_key=True, autoincrement=False),
)

# Projections: derived from the steps, and rebuilt at will.

games = Table(
    "games",
    metadata,
    Column("id", Text, primary_key=True),
    Column("position", BigInteger, nullable=False),
    Column("game", Text, nullable=False),
    Column("origin", Text, nullable=False),
    Column("parent", Text),
    Column("tournament", Text),
    Column("created", BigInteger),
    Column("status", Text, nullable=False),
    Column("winners", Text, nullable=False),
    Column("version", Integer, nullable=False),
    Column("scores", Text, nullable=False),
    Column("awaited", Text, nullable=False),
    # The next two are in uptime.
    Column("deadline", BigInteger),
    Column("waiting_since", BigInteger),
    Column("awaits_bot", Integer),
    Column("creator", Text),
    Column("cause", Text),
    Index("games_position", "position", unique=True),
    Index("games_status", "status", "position"),
    Index("games_game", "game", "position"),
    Index("games_game_status", "game", "status", "position"),
    _where_set("games_deadline", "deadline"),
    _where_set("games_waiting_since", "waiting_since"),
    _where_set("games_awaits_bot", "awaits_bot"),
    _where_set("games_creator", "creator", "status"),
)

seats = Table(
    "seats",
    metadata,
    Column("game", Text, primary_key=True),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    Column("player", Text, nullable=False),
    # The game's, so that a player's newest or unfinished games are found without reading all the others.
    Column("position", BigInteger, nullable=False),
    Column("status", Text, nullable=False),
    Index("seats_player", "player", "position"),
    Index("seats_status", "player", "status", "position"),
    sqlite_with_rowid=False,
)

tournaments = Table(
    "tournaments",
    metadata,
    Column("id", Text, primary_key=True),
    Column("position", BigInteger, nullable=False),
    Column("game", Text, nullable=False),
    Column("created", BigInteger),
    Column("system", Text, nullable=False),
    Column("status", Text, nullable=False),
    Index("tournaments_position", "position", unique=True),
)

entries = Table(
    "entries",
    metadata,
    Column("player", Text, primary_key=True),
    Column("tournament", Text, primary_key=True),
    Index("entries_tournament", "tournament"),
    sqlite_with_rowid=False,
)

hidden_games = Table(
    "hidden_games",
    metadata,
    Column("game", Text, primary_key=True),
    Column("tournament", Text, primary_key=True),
    Index("hidden_games_tournament", "tournament"),
    sqlite_with_rowid=False,
)

# Projections that follow the ledger at their own pace.

projection_offsets = Table(
    "projection_offsets",
    metadata,
    Column("name", Text, primary_key=True),
    Column("next_leaf", BigInteger, nullable=False),
)

ratings = Table(
    "ratings",
    metadata,
    Column("game", Text, primary_key=True),
    Column("player", Text, primary_key=True),
    Column("mu", Double, nullable=False),
    Column("sigma", Double, nullable=False),
    Column("games", Integer, nullable=False),
    sqlite_with_rowid=False,
)

rating_history = Table(
    "rating_history",
    metadata,
    Column("game", Text, primary_key=True),
    Column("player", Text, primary_key=True),
    Column("games", Integer, primary_key=True, autoincrement=False),
    Column("log", Text, nullable=False),
    Column("time", BigInteger),
    Column("mu", Double, nullable=False),
    Column("sigma", Double, nullable=False),
    sqlite_with_rowid=False,
)
