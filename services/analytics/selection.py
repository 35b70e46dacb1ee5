"""The SQL views through which a statistic sees the games that the user has chosen."""

# A real table's result stands for a game, under an id of its own. If it has a scoresheet, that import is the game, and
# takes the table's players, tournament and date. A scoresheet that was replaced is left out, or its hands would count
# twice.
ALL_GAMES = """WITH
written AS NOT MATERIALIZED (
    SELECT * REPLACE (concat_ws('/', tournament, round, table_number, leg) AS game)
    FROM results WHERE real_cards AND sheet IS NULL
),
sheets AS (
    SELECT DISTINCT ON (sheet, seat) sheet AS game, seat, player, tournament, started, bots
    FROM results WHERE sheet IS NOT NULL ORDER BY started DESC, tournament, round, table_number, leg
),
unused_sheets AS (SELECT unnest(unused_sheets) AS game FROM tournaments EXCEPT SELECT game FROM sheets),
all_games AS NOT MATERIALIZED (
    SELECT game, kind, coalesce(s.tournament, g.tournament) AS tournament, coalesce(s.started, g.started) AS started,
        coalesce(s.bots, g.bots) AS bots
    FROM games AS g LEFT JOIN (FROM sheets WHERE seat = 0) AS s USING (game) ANTI JOIN unused_sheets USING (game)
    UNION ALL SELECT game, kind, tournament, started, bots FROM written WHERE seat = 0
),
all_seats AS NOT MATERIALIZED (
    SELECT game, side, coalesce(sheets.player, seats.player) AS player, result
    FROM seats LEFT JOIN sheets USING (game, seat) ANTI JOIN unused_sheets USING (game)
    UNION ALL SELECT game, side, player, if(cause = 'forfeit', NULL, result) FROM written
),
all_chapters AS NOT MATERIALIZED (
    SELECT game, seat, chapter, coalesce(sheets.player, chapters.player) AS player
    FROM chapters LEFT JOIN sheets USING (game, seat) ANTI JOIN unused_sheets USING (game)
),
all_players AS NOT MATERIALIZED (SELECT game, player FROM all_seats UNION ALL SELECT game, player FROM all_chapters)"""

# A seat's player may be replaced, so a player's seats are chosen chapter by chapter.
CHOSEN = f"""{ALL_GAMES},
allowed AS NOT MATERIALIZED (
    SELECT game, kind FROM all_games
    WHERE list_contains($kinds, kind)
        AND ($tournament IS NULL OR tournament = $tournament)
        AND ($since IS NULL OR started::DATE >= $since)
        AND ($until IS NULL OR started::DATE <= $until)
        AND ($bots IS NULL OR bots::BOOLEAN = $bots)
),
chosen_games AS NOT MATERIALIZED (
    FROM allowed WHERE $player IS NULL OR game IN (SELECT game FROM all_players WHERE player = $player)
),
chosen_seats AS NOT MATERIALIZED (
    SELECT game, kind, seat, chapter FROM all_chapters JOIN allowed USING (game)
    WHERE $player IS NULL OR player = $player
),
chosen_written AS NOT MATERIALIZED (
    SELECT game, kind, tournament, round, table_number, leg, seat FROM written JOIN allowed USING (game, kind)
    WHERE $player IS NULL OR player = $player
),
chosen_results AS NOT MATERIALIZED (
    SELECT game, kind, side, player, result FROM all_seats JOIN allowed USING (game)
    WHERE result IS NOT NULL AND ($player IS NULL OR player = $player)
)"""
