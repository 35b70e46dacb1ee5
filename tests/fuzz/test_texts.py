"""Whatever is typed or handed in as text gives a result or a clear refusal."""

from functools import cache
from itertools import islice

import pytest

from decklog.domain.formats.game_logs import as_scoresheet, read_game_logs
from decklog.domain.formats.roster import RosterChoices, read_roster
from decklog.domain.formats.roster_rows import read_csv
from decklog.domain.formats.scoresheet import write_scoresheet
from decklog.domain.games.registry import find_game, game_ids
from decklog.domain.rules.refusal import InputError, Refusal
from support.bsw import DEAL, HAND, OPENING
from support.fuzzing import fuzz, is_clear, spoilt_file, spoilt_text
from support.sheets import random_play

RARE_WORDS = "wish as phoenix = dragon tichu grand joker parrot resign result: players: options: target hands"
LOGS = [
    HAND,
    HAND.replace("Schupfen", "Grosses Tichu: (1)bob\nTichu: (0)ann\nSchupfen").replace(": Ma\n", ": Ma\nWunsch:2\n"),
    DEAL + HAND + HAND.replace("ann", "eve"),
    OPENING + "--END GAME--\n" + HAND,
]
ROSTERS = [
    (1, "Ann\nBob\nRené\n"),
    (1, 'Players\n\nNo.,First name,Last name,Club,ID\n1.,Ann,"Lee, Jr.",Rooks,7\n2.,Bob,Ng,,\n3.\nTotal,2\n'),
    (1, "sep=;\r\nName (required);Verein\r\nAnn;Rooks\r\nBob;Rooks\r\n"),
    (2, "Ann,Bob\nCy,Di\n"),
    (2, "Team\tPlayer 1\tPlayer 2\tClub\nOwls\tAnn\tBob\tRooks\nCats\tCy\tDi\t\n"),
    (2, "```csv\nName,Partner,Team\nAnn,Bob,Owls\n```\n"),
]


@cache
def played(kind):
    """The start of a game, and each of its moves by its first word with the state and the seat that it came from."""
    moves, before = {}, None
    for transcript in islice(random_play(kind, seed=1), 120):
        if transcript.entries and (entry := transcript.entries[-1]).move:
            moves.setdefault(entry.move.split()[0], []).append((before, entry.by, entry.move))
        before = transcript.state
    return write_scoresheet(transcript.game, transcript.options, transcript.entries, []), list(moves.values())


def check_games_in(data):
    found = list(read_game_logs(data))
    assert found
    for game in found:
        if isinstance(game, InputError):
            assert is_clear(game.reason)
        else:
            [again] = read_game_logs(as_scoresheet(game).encode())
            assert again.lines == game.lines


@pytest.mark.parametrize("kind", game_ids())
@fuzz(150)
def test_a_move_is_refused_or_reads_back_and_is_judged(kind, rng):
    game, (sheet, moves) = find_game(kind), played(kind)
    state, seat, notation = rng.choice(rng.choice(moves))
    move = game.parse(spoilt_text(rng, notation, f"{sheet} {RARE_WORDS}"))
    if isinstance(move, Refusal):
        assert is_clear(move.reason)
        return
    assert game.parse(str(move)) == move
    if isinstance(decision := game.decide(state, seat, move), Refusal):
        assert is_clear(decision.reason)


@pytest.mark.parametrize("kind", game_ids())
@fuzz(60)
def test_a_scoresheet_is_refused_or_reads_back(kind, rng):
    lines = played(kind)[0].splitlines(keepends=True)
    check_games_in(spoilt_file(rng, "".join(lines[: rng.choice([4, 15, 50, None])]), RARE_WORDS))


@fuzz(200)
def test_a_brettspielwelt_log_is_refused_or_reads_back(rng):
    check_games_in(spoilt_file(rng, rng.choice(LOGS), "Drache an Wunsch"))


@fuzz(250)
def test_a_roster_is_refused_or_names_whole_teams(rng):
    size, text = rng.choice(ROSTERS)
    try:
        sheet = read_csv(spoilt_file(rng, text, "Name Team Player 3 ID #N/A & ?"))
        roster = read_roster([sheet], size, RosterChoices(header=rng.choice([None, None, True, False])))
        if roster.error:
            raise roster.error
    except InputError as fault:
        assert is_clear(fault.reason)
    else:
        assert roster.entrants
        assert all(len(entrant.players) == size and all(entrant.players) for entrant in roster.entrants)
