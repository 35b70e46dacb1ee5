"""Runs every command that has `--json` or `--csv`, and keeps what it prints.

The keys that are printed must not depend on chance or on a bot's choices. So the games that are shown come from the
first release's frozen files, and the tournaments are paired by hand or by their roster. A command line names its part
of the snapshot: add lines, and leave those that are here as they are.
"""

import shlex
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from support.cli import Decklog
from support.server import RemoteGame, Server, code, ok

_FROZEN = Path(__file__).parents[2] / "release" / "frozen" / "1"
_FROZEN_GAMES = {"shanghaien": 60, "jolly-roger": 30, "tichu": 60, "tichu-booster": 90}

COPY = "db copy {postgresql} --json"


class Scenario:
    """Fills in the `{names}` of a command line from `values`, runs it, and keeps its output under the unfilled line."""

    def __init__(self, folder):
        self.folder, self.printed = folder, {}
        self.values = {"frozen": _FROZEN, "folder": folder}
        self.decklog = Decklog(folder / "empty")

    def __call__(self, line, code=0):
        result = self.prepare(line, code)
        assert line not in self.printed, f"`{line}` is run twice."
        assert result.out, f"`{line}` printed nothing."
        self.printed[line] = result.out
        return result

    def grid(self, line):
        self(f"{line} --json")
        self(f"{line} --csv")

    def prepare(self, line, code=0):
        """Runs a command whose output is not kept."""
        return self.decklog(*(word.format_map(self.values) for word in shlex.split(line)), code=code)

    def use_new_store(self, name):
        self.decklog = Decklog(self.folder / name)

    def use_frozen_store(self, name):
        home = shutil.copytree(_FROZEN / "home", self.folder / name)
        (home / "signing.key").chmod(0o600)
        self.decklog = Decklog(home)


def run_all(folder):
    """Runs every line but `COPY`, which needs PostgreSQL."""
    run = Scenario(folder)
    for part in (
        files,
        bots,
        stored_games,
        analytics,
        maintenance,
        players,
        swiss,
        other_formats,
        seasons,
        served_game,
    ):
        part(run)
    return run.printed


def run_copy(folder, database_url):
    run = Scenario(folder)
    run.use_frozen_store("copied")
    run.values["postgresql"] = database_url
    run(COPY)
    return run.printed


def files(run):
    run.use_new_store("files")
    for game, step in _FROZEN_GAMES.items():
        record = f"{{frozen}}/records/{game}.jsonl"
        run(f"replay {record} --json")
        run(f"replay {record} --at {step} --seat 0 --json")
        run(f"dispute show {record} --at {step} --json")
    run("replay {frozen}/scoresheet.txt --find split --json")
    run("why {frozen}/scoresheet.txt --at 4 --json")
    run("why {frozen}/scoresheet.txt --at 4 --seat 0 pick 1 --json", code=1)
    run("diff {frozen}/records/seeded.jsonl {frozen}/records/fork.jsonl --json")
    run("diff {frozen}/scoresheet.txt {frozen}/records/import.jsonl --json")
    run("audit {frozen}/records/tichu.jsonl --json")
    run("audit {frozen}/swiss.zip --json")
    run("import {frozen}/scoresheet.txt --json")
    sheet = (_FROZEN / "scoresheet.txt").read_text("utf-8")
    (run.folder / "faulty.txt").write_text(sheet.replace("South: pick 1", "North: pick 1", 1), "utf-8")
    run("import {folder}/faulty.txt --json", code=1)
    run("audit {folder}/faulty.txt --json", code=1)
    run("extract {frozen}/scoresheet.txt {folder}/faulty.txt -o {folder}/facts --workers 1 --json", code=1)


def bots(run):
    run.use_new_store("bots")
    run("simulate jolly-roger --seed surface --bots random,random --json")
    run("arena jolly-roger random random --games 4 --seed surface --workers 1 --json")
    run("fork {frozen}/scoresheet.txt --at 60 --json")
    run("fork {frozen}/scoresheet.txt --at 60 --rollouts 2 --json")
    run("review {frozen}/records/seeded.jsonl --effort 4 --json")
    # With two entrants and one round, no column can be empty in one outcome and filled in another.
    run("tournament simulate jolly-roger --entrants 2 --rounds 1 --seed surface --json")


def stored_games(run):
    run.use_frozen_store("stored")
    run("list --json")
    run("key --json")
    run("audit --all --json")
    run("ledger checkpoint --json")
    run("ledger prove fe508f53 --json")
    run("ledger consistency 3 --json")
    run("dispute show Spring 1 --json")
    run("tournament log Spring --json")
    run("tournament log 'Simulated duplicate' --json")
    run.grid("tournament list")
    run.grid("tournament ratings jolly-roger")
    for title in ("Spring", "Autumn", "'Simulated duplicate'"):
        run(f"tournament show {title} --json")
        run.grid(f"tournament pairings {title}")
        run.grid(f"tournament standings {title}")
        run.grid(f"tournament standings {title} --explain")
        run.grid(f"tournament crosstable {title}")
    run.grid("tournament pairings Spring --by-name")


def analytics(run):
    run.use_frozen_store("analytics")
    run.grid("sql --tables")
    run.grid("sql \"SELECT 1 AS number, 'a' AS text, [1] AS list\"")
    run.grid("stats --list")
    run("stats --json")
    # Each statistic has columns of its own.
    for statistic in run.prepare("stats --list --json").lines:
        player = " --player East" if statistic["name"] == "rating-history" else ""
        run(f"stats {statistic['name']}{player} --csv")


def maintenance(run):
    run.use_frozen_store("maintenance")
    # The frozen store's tables never change, and it has not been migrated yet.
    with closing(sqlite3.connect(run.decklog.home / "decklog.sqlite3")) as store, store:
        store.execute("UPDATE games SET status = 'open' WHERE id LIKE 'fe508f53%'")
    run("db upgrade --json")
    run("db status --json")
    run("db rebuild --json")
    run("db backup {folder}/backup.zip --json")
    run("db restore {folder}/backup.zip --replace --json")


def players(run):
    run.use_new_store("players")
    run("player add Dee --json")
    run("player list --json")
    run("player appoint Dee --json")
    run("player demote Dee --json")
    run("player token Dee --json")
    run("player rename Dee Di --json")
    run("player add Deedee --json")
    run("player merge Di Deedee --json")
    run("player erase Di --json")
    run("player sign-up closed --json")


def swiss(run):
    run.use_new_store("swiss")
    run("tournament new jolly-roger Swiss --json")
    run("tournament plan Swiss --rounds 2 --json")
    run("tournament enter Swiss --name Ann --name Bob --name Cy --name Di --name Ed --club Harbour --json")
    (run.folder / "roster.csv").write_text("Name,Club,Paid\nAnn,Harbour,yes\nFlo,,no\n")
    run("tournament enter Swiss {folder}/roster.csv --preview --json")
    run("tournament check-in Swiss --all --json")
    run("tournament withdraw Swiss Ed --json")
    run("tournament return Swiss Ed --json")
    run.grid("tournament pair Swiss --preview")
    run("tournament pair Swiss --csv")
    run("tournament unpair Swiss --json")
    run("tournament leave Swiss Ed --json")
    run("tournament pair Swiss --by-hand Ann Bob Cy Di --json")
    run("tournament pause Swiss --json")
    run("tournament resume Swiss --json")
    run("tournament real Swiss 1 --json")
    run("dispute file Swiss 1 --by Ann --reason Noise --json")
    run.grid("dispute list Swiss")
    run("dispute show Swiss 1 --json")
    run("tournament overview Swiss --json")
    run.prepare("tournament report Swiss 1 10 20")
    run("tournament retract Swiss 1 --json")
    run("tournament report Swiss 1 20 10 --json")
    run("dispute rule Swiss dismiss --dispute 1 --reason Quiet --json")
    run("dispute rule Swiss award --table 2 --winner Cy --reason Agreed --json")
    run("dispute rule Swiss penalty --entrant Bob --points 0.5 --reason Late --json")
    run("tournament close Swiss --early --json")


def other_formats(run):
    run.use_new_store("formats")
    run.prepare("tournament new jolly-roger Boards --format duplicate --real")
    run.prepare("tournament enter Boards --name Ann --name Bob --name Cy --name Di")
    run.prepare("tournament pair Boards")
    run("tournament deals Boards --json")
    run.prepare("tournament new tichu Teams --format round-robin --real")
    run("tournament enter Teams --team North --name Ed --name Flo --json")
    run.prepare("tournament enter Teams --team South --name Gus --name Hal")
    run("tournament pair Teams --json")
    run("dispute rule Teams substitute --leaving Flo --coming Ida --reason Ill --json")
    run.prepare("tournament report Teams 1 --hand 70:30")
    run("tournament pad Teams 1 --json")
    run.prepare("tournament report Teams 1 1000 500")
    run.prepare("tournament close Teams")
    run.prepare("tournament new tichu Final --after Teams --top 2")
    run("tournament qualify Final --top 2 --reset --json")
    run("tournament amend Teams --reason Swapped --json")
    run.grid("tournament standings Teams")
    run.prepare("tournament new jolly-roger Bots")
    run("tournament enter-bots Bots random heuristic search --json")


def seasons(run):
    run.use_frozen_store("seasons")
    run("season new jolly-roger Year --places 3,2,1 --json")
    run("season add Year Spring --json")
    run("season change Year --best 4 --json")
    run("season show Year --json")
    run.grid("season list")
    run.grid("season standings Year")
    run("season remove Year Spring --json")


def served_game(run):
    run.use_new_store("served")
    with Server(run.decklog.home) as server:
        game = RemoteGame(server.http, "jolly-roger", clock={"bank": 3600})
        run.values |= {"game": game.id, "server": server.url}
        run.prepare("db backup {folder}/before-the-move.zip")
        seat, move, _ = game.next_move()
        assert code(game.move(1 - seat, move)) == (422, "illegal")
        (run.folder / "receipt.txt").write_text(ok(game.move(seat, move))["receipt"], "utf-8")
        run("ledger watch {server} --json")
        run.values["waiting"] = ok(game.players[0].post("/v1/games", {"game": "tichu"}))["id"]
    run("game cancel {waiting} --json")
    run("game refusals {game} --json")
    run("game refusals {game} --look --json")
    run("dispute show {game} --at 4 --look --json")
    run("game time {game} --seat 0 --seconds 5 --json")
    run("game pause {game} --json")
    run("game resume {game} --json")
    run.use_new_store("restored")
    run("db restore {folder}/before-the-move.zip --json")
    run("game abort {game} --json")
    run("audit {game} --receipt {folder}/receipt.txt --json", code=1)
