"""A hand of a BrettspielWelt log that was made up for the tests, whole and in parts."""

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
