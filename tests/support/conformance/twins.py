"""States that a seat cannot tell apart."""


def redeal(game, state, seat, rng):
    """Made from the seat's view alone, so whatever differs from `state` is hidden from the seat."""
    return game.determinize(game.view(state, seat), rng)
