"""A game as a PettingZoo environment. This is the only module that needs the extra `rl`."""

from operator import index
from random import Random
from secrets import randbits
from typing import Any, Literal

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from ...domain.bots.episode import Episode
from ...domain.log.chance import mix
from ...domain.rules.encoding import Encoding
from ...domain.rules.game import AnyGame
from ...domain.rules.options import Options
from ...domain.rules.strategy import lead
from ...domain.rules.words import listed
from ..rendering.text.registry import draw_view
from .errors import IllegalMove
from .game import Game
from .starting import new_game

Observation = dict[str, NDArray[Any]]

# Features are scaled to be near 1. Only the numbers of an unusually long game reach this bound.
_BOUND = 16


class Environment(AECEnv[str, Observation, Any]):
    """One game for agents that take turns. Get one from `decklog.env`. See docs/learning.md.

    `action_names` says what each action does, and `observation_names` what each number of an observation is.
    """

    def __init__(
        self,
        rules: AnyGame,
        encoding: Encoding,
        options: Options,
        reward: Literal["win", "points"],
        max_moves: int | None,
        render_mode: Literal["ansi", "human"] | None,
    ) -> None:
        super().__init__()
        self._rules, self._encoding, self._options = rules, encoding, options
        self._reward, self._max_moves, self.render_mode = reward, max_moves, render_mode
        self.metadata = {"name": encoding.name(rules), "render_modes": ["ansi", "human"], "is_parallelizable": False}

        self.action_names = tuple(encoding.actions)
        self._actions = {name: number for number, name in enumerate(self.action_names)}
        keys = [key for feature in encoding.features for key in feature.keys]
        self.observation_names = tuple(" ".join("none" if part is None else str(part) for part in key) for key in keys)
        self._places = {key: place for place, key in enumerate(keys)}
        self._scales = np.array([feature.scale for feature in encoding.features for _ in feature.keys], np.float32)

        self._seats = {f"player_{seat}": seat for seat in range(rules.seats)}
        self.possible_agents = list(self._seats)
        self.action_spaces = {agent: spaces.Discrete(len(self._actions)) for agent in self._seats}
        self.observation_spaces = {agent: self._new_observation_space() for agent in self._seats}
        self._seeds = Random(randbits(128))
        self._start(self._seeds.getrandbits(128))

    @property
    def game(self) -> Game:
        """The episode so far as a game of the library, with its log. It shows every card, so it is not for agents."""
        game = new_game(self._rules.id, seed=self._seed, **self._options)
        for seat, move in self._episode.moves:
            game = game.play(seat, str(move))
        return game

    def observation_space(self, agent: str) -> spaces.Space[Observation]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts a new game. A seed also fixes the games of later resets that have none. `options` is not used."""
        if seed is not None:
            self._seeds.seed(str(seed))
        self._start(self._seeds.getrandbits(128) if seed is None else seed)
        self._show()

    def observe(self, agent: str) -> Observation:
        """Returns what the agent knows, and a mask that has a 1 for each action that it may take now."""
        vector, mask = np.zeros(len(self._places), np.float32), np.zeros(len(self._actions), np.int8)
        # Writing single numbers is several times faster through a memoryview.
        numbers: Any = vector.data
        flags, places = mask.data, self._places
        for key, value in self._episode.observe(self._seats[agent]):
            numbers[places[key]] += value
        vector /= self._scales
        np.maximum(np.minimum(vector, _BOUND, out=vector), -_BOUND, out=vector)
        if agent == self.agent_selection and not self._over:
            for action in self._episode.allowed:
                flags[self._actions[action]] = 1
        return {"observation": vector, "action_mask": mask}

    def step(self, action: Any) -> None:
        """Takes an action for the selected agent. If the mask forbids it, raises `IllegalMove` and changes nothing."""
        if self._over:
            if not self.agents:
                raise ValueError("The game is over. Call reset() to start another.")
            self._was_dead_step(action)
            return
        moved = self._episode.act(self._allowed_name(action))
        self._cumulative_rewards[self.agent_selection] = 0.0
        self._clear_rewards()
        if moved:
            self._after_move()
        if not self._over:
            self.agent_selection = self.possible_agents[self._episode.seat]

    def render(self) -> str | None:
        """Returns the table as text, with every card face up. In the mode "human" it prints the text instead."""
        lines = draw_view(self._rules.id, self._rules.open_view(self._episode.state), self._rules.seat_names)
        text = "\n".join(line.plain for line in lines)
        return print(text) if self.render_mode == "human" else text

    def close(self) -> None:
        """Does nothing, because an environment holds no window or file."""

    def _new_observation_space(self) -> spaces.Space[Any]:
        vector = spaces.Box(-_BOUND, _BOUND, (len(self._places),), np.float32)
        return spaces.Dict({"observation": vector, "action_mask": spaces.Box(0, 1, (len(self._actions),), np.int8)})

    def _start(self, seed: int) -> None:
        self._seed, self._over, self._paid = str(seed), False, 0
        self._episode = Episode(self._rules, self._encoding, self._rules.start(self._options), mix(self._seed, ()))
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[self._episode.seat]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}

    def _allowed_name(self, action: Any) -> str:
        number, allowed = index(action), self._episode.allowed
        if 0 <= number < len(self.action_names) and self.action_names[number] in allowed:
            return self.action_names[number]
        choices = [f"{number} ({name})" for number, name in enumerate(self.action_names) if name in allowed]
        raise IllegalMove(f"{self.agent_selection} cannot take action {number}. It can take {listed(choices, 'or')}.")

    def _after_move(self) -> None:
        earned = self._earned()
        if gain := earned - self._paid:
            first_side = self._rules.sides[0]
            self.rewards = {agent: float(gain if seat in first_side else -gain) for agent, seat in self._seats.items()}
            self._accumulate_rewards()
            self._paid = earned
        if self._episode.outcome:
            self._over, self.terminations = True, dict.fromkeys(self.agents, True)
        elif len(self._episode.moves) == self._max_moves:
            self._over, self.truncations = True, dict.fromkeys(self.agents, True)
        self._show()

    def _earned(self) -> int:
        """Returns the sum of side 0's rewards up to now. Side 1 has the opposite."""
        if self._reward == "points":
            return lead(self._rules, self._rules.scores(self._episode.state))
        outcome = self._episode.outcome
        if outcome is None or not outcome.winners:
            return 0
        return 1 if self._rules.sides[0][0] in outcome.winners else -1

    def _show(self) -> None:
        if self.render_mode == "human":
            self.render()
