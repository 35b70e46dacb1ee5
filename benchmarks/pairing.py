"""How long a round of 256 entrants takes to pair, or to seat: `python benchmarks/pairing.py`."""

from itertools import product
from random import Random
from statistics import median
from time import perf_counter, process_time

from msgspec.structs import replace

from decklog.domain.games.registry import all_games
from decklog.domain.log.step import by_host, link
from decklog.domain.tournaments import events as ev
from decklog.domain.tournaments import proposals
from decklog.domain.tournaments.evolve import after, evolve
from decklog.domain.tournaments.plan import MOST_ENTRANTS, MOST_ROUNDS, Partners, System, default_plan
from decklog.domain.tournaments.results import Fixture, won_by
from decklog.domain.tournaments.state import Tournament

TIMED_ROUNDS, REPEATS, CLUBS = (9, MOST_ROUNDS), 5, 20
DIRECTOR = "director"
KINDS: tuple[tuple[System, Partners], ...] = (("swiss", "drawn"), ("individual", "drawn"), ("individual", "ranked"))


def seeded(entrants: int, rng: Random, system: System, partners: Partners) -> Tournament:
    game = next(game for game in all_games() if game.tournament_defaults.sides_matter == (system == "swiss"))
    plan = replace(default_plan(game, system), partners=partners, rounds=MOST_ROUNDS)
    founded = ev.Founded(DIRECTOR, 2, "0" * 32, game.id, {}, plan, None)
    first = link(None, by_host(founded), None, None)
    tournament, numbers = evolve(None, first.step, first.hash), range(1, entrants + 1)
    for number in numbers:
        tournament = after(tournament, ev.Entered(DIRECTOR, number, (f"player {number}",), rng.randint(1, CLUBS)))
    return after(tournament, ev.Seeded(DIRECTOR, tuple(numbers)))


def with_another_round(tournament: Tournament, rng: Random) -> Tournament:
    """One game in ten is drawn."""
    proposal, number = proposals.propose(proposals.draft(tournament, str)), len(tournament.rounds) + 1
    tournament = after(tournament, proposal.event(DIRECTOR))
    for table, winner in enumerate(rng.choices((0, 1, None), (9, 9, 2), k=len(proposal.tables)), 1):
        tournament = after(tournament, ev.Reported(DIRECTOR, Fixture(number, table), won_by(winner, "played"), None))
    return tournament


def timed(tournament: Tournament) -> tuple[float, float]:
    """Seconds on the wall and of the processor, from the results to a priced pairing."""
    wall, processor = perf_counter(), process_time()
    proposals.propose(proposals.draft(tournament, str))
    return perf_counter() - wall, process_time() - processor


def main() -> None:
    for (system, partners), entrants in product(KINDS, (MOST_ENTRANTS, MOST_ENTRANTS - 1)):
        rng = Random(entrants)
        tournament = seeded(entrants, rng, system, partners)
        for number in TIMED_ROUNDS:
            while len(tournament.rounds) < number - 1:
                tournament = with_another_round(tournament, rng)
            wall, processor = map(median, zip(*(timed(tournament) for _ in range(REPEATS)), strict=True))
            name = f"{'Swiss' if system == 'swiss' else f'Partners {partners}'}, {entrants} entrants, round {number}"
            print(f"{name}: {wall:.3f} s ({processor:.3f} s of CPU), median of {REPEATS}")


if __name__ == "__main__":
    main()
