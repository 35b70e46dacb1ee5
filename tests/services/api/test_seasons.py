from support.remote_tournament import RemoteTournament
from support.server import director, ok
from support.tournament_routes import FIRST_TABLE


def test_a_season_notes_an_amendment_while_it_is_open_and_after(server):
    dee = director(server)
    cup = RemoteTournament(dee, "shanghaien", 2, rounds=1, real=True)
    cup.pair()
    cup.write("/reports", {"fixture": FIRST_TABLE, "scores": [30, 20]})
    cup.write("/close")
    path = "/v1/seasons/" + ok(dee.post("/v1/seasons", {"title": "Year", "game": "shanghaien"}))["id"]
    ok(dee.post(f"{path}/tournaments", {"tournament": cup.id}))
    for step, note in (
        (
            ("/amendments", {"reason": "Swapped"}),
            "Cup is being amended. Its corrections count only when it is closed again.",
        ),
        (("/close",), "Cup was amended after its close."),
    ):
        cup.write(*step)
        assert ok(dee.get(path))["notes"] == ok(dee.get(f"{path}/standings"))["season"]["notes"] == [note]
