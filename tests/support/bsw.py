"""BrettspielWelt logs: a made-up hand, whole and in parts, a made-up game that was scored by hand, and real games."""

import json

DEAL = """\
---------------Gr.Tichukarten------------------
(0)ann Ma S2 B2 R2 G5 G6 G7 G8
(1)bob Hu G2 B3 R3 S5 S6 S7 S8
(2)cyd Ph G3 S3 R4 B5 B6 B7 B8
(3)dee Dr G4 S4 B4 R5 R6 R7 R8
---------------Startkarten------------------
(0)ann GA GK GD GB G10 G9 G8 G7 G6 G5 S2 B2 R2 Ma
(1)bob SA SK SD SB S10 S9 S8 S7 S6 S5 B3 R3 G2 Hu
(2)cyd Ph BA BK BD BB B10 B9 B8 B7 B6 B5 R4 G3 S3
(3)dee Dr RA RK RD RB R10 R9 R8 R7 R6 R5 G4 S4 B4
"""
# After it each seat holds a whole suit and a special card.
EXCHANGE = """\
Schupfen:
(0)ann gibt: bob: S2 - cyd: B2 - dee: R2 -
(1)bob gibt: cyd: B3 - dee: R3 - ann: G2 -
(2)cyd gibt: dee: R4 - ann: G3 - bob: S3 -
(3)dee gibt: ann: G4 - bob: S4 - cyd: B4 -
BOMBE: (0)ann (1)bob (2)cyd (3)dee
---------------Rundenverlauf------------------
"""
OPENING = DEAL + EXCHANGE
GREENS = "(0)ann: GA GK GD GB G10 G9 G8 G7 G6 G5 G4 G3 G2\n"
THREE_PASS = "(1)bob passt.\n(2)cyd passt.\n(3)dee passt.\n"
LAST_PLAY = "(2)cyd: B2\n"
RESULT = "Ergebnis: 200 - 0\n"
HAND = (
    OPENING
    + "(0)ann: Ma\n"
    + GREENS
    + THREE_PASS
    + "(1)bob: Hu\n(3)dee: R2\n(1)bob passt.\n(2)cyd: B3\n(3)dee passt.\n(1)bob passt.\n(2)cyd passt.\n"
    + "(2)cyd: Ph BA BK BD BB B10 B9 B8 B7 B6 B5 B4\n(3)dee passt.\n(1)bob passt.\n(2)cyd passt.\n"
    + LAST_PLAY
    + RESULT
)
WHOLE_GAME = HAND * 5

# Ann takes 25 and loses her Tichu. Cyd takes the Dragon's 40, the Phoenix's -25, and 15.
# Dee takes 25, and wins her Grand Tichu. Bob is last, so his 20 go to her.
_GRAND_TICHU = f"""\
{DEAL}Grosses Tichu: (3)dee
Tichu: (0)ann
{EXCHANGE}(0)ann: Ma
Wunsch:5
(1)bob: S5
(2)cyd: BK
(3)dee: Dr
(0)ann passt.
{THREE_PASS}Drache an: (2)cyd
(3)dee: RA RK RD RB R10 R9 R8 R7 R6 R5 R4 R3 R2
(0)ann passt.
(1)bob passt.
(2)cyd passt.
{GREENS}(1)bob passt.
(2)cyd passt.
(1)bob: SA SK SD SB S10 S9 S8 S7 S6
(2)cyd passt.
(1)bob passt.
(1)bob: S2
(2)cyd: Ph
(1)bob passt.
(2)cyd passt.
(2)cyd: BD BB B10 B9 B8 B7 B6 B5 B4 B3 B2
(1)bob passt.
(2)cyd passt.
(2)cyd: BA
Ergebnis: -45 - 245
"""
# Bob bombs out of turn, and takes -10. Ann and Cyd take 25 each, and Ann wins her Tichu.
# Dee is last, so the 30 in her tricks and the 30 in her hand go to them too.
_BOMBS = f"""\
{OPENING}Tichu: (0)ann
(0)ann: Ma
(1)bob: SK
(2)cyd: Ph
(3)dee passt.
(1)bob: S6 S5 S4 S3 S2
(2)cyd passt.
(3)dee passt.
(0)ann passt.
(1)bob passt.
(1)bob: SD SB S10 S9 S8 S7
(2)cyd passt.
(3)dee: RK RD RB R10 R9 R8 R7
(0)ann passt.
{THREE_PASS}(3)dee: R2
{GREENS}{THREE_PASS}(1)bob: Hu
(3)dee: R3
(1)bob: SA
(2)cyd passt.
(3)dee passt.
(2)cyd: BA BK BD BB B10 B9 B8 B7 B6 B5 B4 B3 B2
Ergebnis: 210 - -10
"""
WORKED_GAME = _GRAND_TICHU + HAND + _BOMBS + HAND + _BOMBS + _BOMBS + HAND
WORKED_OUT = {
    "results": [[-45, 245], [200, 0], [210, -10], [200, 0], [210, -10], [210, -10], [200, 0]],
    "scores": [1185, 215, 1185, 215],
    "finished": True,
    "differences": [],
    "counts": {"hands": 7, "tichu_calls": 4, "grand_calls": 1, "double_wins": 3},
}


WORKED = "worked.tch"
REAL = [
    "bombs.tch",
    "breaks-off.tch",
    "phoenix-low.tch",
    "plain.tch",
    "player-replaced.tch",
    "seats-changed.tch",
    "short.tch",
    "site-misscores.tch",
]


def text_of(name):
    """The worked game, which is always there, or a real one from the outside test data."""
    return WORKED_GAME if name == WORKED else _outside(name).read_bytes().decode()


def expected_of(name):
    return WORKED_OUT if name == WORKED else json.loads(_outside("expected.json").read_bytes())[name]


def _outside(name):
    from support.data import data  # Not at the top: library_examples.py runs this file where there is no pytest.

    return data("bsw", name)
