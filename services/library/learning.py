"""Makes environments for reinforcement learning. It can be imported without the extra `rl`."""

from importlib.util import find_spec
from typing import TYPE_CHECKING, Literal

from ...domain.games.registry import all_games, encoding_of
from ...domain.rules.encoding import Encoding
from ...domain.rules.game import AnyGame
from ...domain.rules.options import configure
from ...domain.rules.words import listed, quoted
from ..problems import accepted
from .errors import builtin_errors

if TYPE_CHECKING:
    from .environment import Environment


def env(
    kind: str,
    *,
    reward: Literal["win", "points"] = "win",
    max_moves: int | None = 10_000,
    render_mode: Literal["ansi", "human"] | None = None,
    **options: str | int | None,
) -> "Environment":
    """Returns a PettingZoo AEC environment for a game, with the game's options given by name. It needs `decklog[rl]`.

    `kind` is a game, such as "tichu", or one version of its environment, such as "tichu_v0". The `reward` is 1 or -1
    for a "win" or a loss, or else each change of the side's lead in "points". After `max_moves` a game is truncated.
    """
    if find_spec("pettingzoo") is None:
        raise ModuleNotFoundError("decklog.env needs PettingZoo. Run: pip install 'decklog[rl]'", name="pettingzoo")
    from .environment import Environment

    if reward not in ("win", "points"):
        raise ValueError(f"The reward is 'win' or 'points', not {reward!r}.")
    if render_mode not in ("ansi", "human", None):
        raise ValueError(f"The render_mode is 'ansi', 'human' or None, not {render_mode!r}.")
    if max_moves is not None and (type(max_moves) is not int or max_moves < 1):
        raise ValueError(f"max_moves is a whole number from 1 up, or None, not {max_moves!r}.")
    if "seed" in options:
        raise ValueError("An environment takes its seed in reset(seed=...).")
    rules, encoding = _find(kind)
    with builtin_errors():
        configured = accepted(configure(rules.options, options))
    return Environment(rules, encoding, configured, reward, max_moves, render_mode)


def _find(kind: str) -> tuple[AnyGame, Encoding]:
    offered = [(rules, encoding) for rules in all_games() if (encoding := encoding_of(rules))]
    for rules, encoding in offered:
        if kind in (rules.id, encoding.name(rules)):
            return rules, encoding
    names = [f"{rules.id} ({encoding.name(rules)})" for rules, encoding in offered]
    raise ValueError(f"This version has no environment {quoted(kind)}. It has {listed(names)}.")
