"""The PettingZoo environments, as their users see them. The conformance suite tests the encodings."""

import pickle
import re
import subprocess
import sys
from collections import Counter
from hashlib import sha256
from random import Random

import pytest
from pettingzoo.test import api_test, seed_test

import decklog
from support.data import ROOT

SHORT = {"shanghaien": {}, "jolly-roger": {}, "tichu": {"hands": 1}, "tichu-booster": {"hands": 2}}
each_game = pytest.mark.parametrize("kind", SHORT)

# Trained models rely on these. A layout that differs needs a new version in its name.
LAYOUTS = {
    "shanghaien_v0": (68, 279, "2f2e1bd9429e"),
    "jolly_roger_v0": (143, 182, "b848d155a692"),
    "tichu_v0": (91, 933, "7593a0066bfa"),
    "tichu_booster_v0": (110, 1053, "52f124444032"),
}


def allowed(env):
    mask = env.observe(env.agent_selection)["action_mask"]
    return [name for name, flag in zip(env.action_names, mask, strict=True) if flag]


def seen(env, agent):
    numbers = env.observe(agent)["observation"]
    return {name: float(number) for name, number in zip(env.observation_names, numbers, strict=True) if number}


def take(env, *names):
    for name in names:
        env.step(env.action_names.index(name))


def play_out(env, seed, watch=lambda observation: None):
    """Plays at random, and returns the sum of each agent's rewards."""
    env.reset(seed=seed)
    rng, totals = Random(seed), Counter()
    for agent in env.agent_iter():
        observation, reward, terminated, truncated, _ = env.last()
        watch(observation)
        totals[agent] += reward
        choices = observation["action_mask"].nonzero()[0]
        assert bool(len(choices)) != (terminated or truncated)
        env.step(choices[int(rng.random() * len(choices))] if len(choices) else None)
    return [totals[agent] for agent in env.possible_agents]


@each_game
@pytest.mark.filterwarnings("error::UserWarning:pettingzoo.test", "ignore:.*(not a NumPy array|probably should be)")
def test_pettingzoo_accepts_it(kind):
    api_test(decklog.env(kind, reward="points", **SHORT[kind]), num_cycles=1000)
    seed_test(lambda: decklog.env(kind), num_cycles=100)


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_version_keeps_its_layout_and_its_numbers(name):
    env = decklog.env(name, max_moves=150)
    digest = sha256(repr((env.action_names, env.observation_names)).encode())
    play_out(env, 1, lambda observation: digest.update(observation["observation"].astype("<f4").tobytes()))
    assert str(env) == name
    assert (len(env.action_names), len(env.observation_names), digest.hexdigest()[:12]) == LAYOUTS[name]


@each_game
def test_the_rewards_add_up_to_the_result_of_the_game_that_was_played(kind):
    env = decklog.env(kind, reward="points", **SHORT[kind])
    points, game = play_out(env, 3), env.game
    lead = game.scores[0] - game.scores[1]
    assert game.finished and lead
    assert points == [lead, -lead] * (len(points) // 2)
    assert play_out(decklog.env(kind, **SHORT[kind]), 3) == [each / abs(lead) for each in points]


def test_a_seed_deals_as_in_new_game_and_fixes_the_games_after_it():
    def three_deals(env):
        tables = []
        for seed in (7, None, None):
            env.reset(seed=seed)
            tables.append(env.render())
        return tables

    env = decklog.env("tichu", render_mode="ansi")
    tables = three_deals(env)
    assert tables[0] == str(decklog.new_game("tichu", seed=7))
    assert len(set(tables)) == 3
    assert three_deals(env) == three_deals(decklog.env("tichu")) == tables
    assert decklog.env("tichu").render() != decklog.env("tichu").render()


def test_a_gift_is_three_cards_which_only_the_giver_sees():
    env = decklog.env("tichu", grand="no", double_win=100)
    env.reset(seed=7)
    hand = env.game.view(0)["seats"][0]["cards"]
    assert allowed(env) == [*hand, "wait", "tichu"]
    assert not env.observe("player_1")["action_mask"].any()
    take(env, hand[5], hand[0])
    assert allowed(env) == [*hand[1:5], *hand[6:]]
    own, other = seen(env, "player_0"), seen(env, "player_1")
    assert {name for name in own if name.startswith("gave")} == {f"gave next {hand[5]}", f"gave partner {hand[0]}"}
    assert not [name for name in other if name.startswith(("gave", "begun"))]
    assert (own["double_win"], own.get("grand_allowed")) == (0.5, None)
    take(env, hand[9])
    assert env.game.steps[-1]["move"] == f"give {hand[5]} {hand[0]} {hand[9]}"
    assert "has_given previous" in seen(env, "player_1")


def test_an_action_outside_the_mask_is_refused_and_changes_nothing():
    env = decklog.env("shanghaien")
    before = seen(env, "player_0")
    for action in (1, len(env.action_names), -len(env.action_names)):
        with pytest.raises(decklog.IllegalMove, match=rf"cannot take action {action}\. It can take 0 \(throw\)\."):
            env.step(action)
    assert seen(env, "player_0") == before


def test_a_game_that_goes_on_too_long_is_truncated():
    env = decklog.env("shanghaien", max_moves=1)
    take(env, "throw")
    assert all(env.truncations.values()) and not any(env.terminations.values())
    assert play_out(env, 0) == [0, 0]
    with pytest.raises(ValueError, match="Call reset"):
        env.step(0)


def test_numbers_stay_in_their_space_under_extreme_options():
    env = decklog.env("tichu-booster", target=1_000_000, rainbow=99)
    assert env.observation_space("player_0").contains(env.observe("player_0"))


def test_it_can_be_sent_to_another_process_in_the_middle_of_a_move():
    env = decklog.env("tichu-booster", grand="no")
    take(env, allowed(env)[0])
    sent = pickle.loads(pickle.dumps(env))
    assert (seen(sent, "player_0"), allowed(sent)) == (seen(env, "player_0"), allowed(env))


def test_the_mode_human_prints_the_table_after_each_move(capsys):
    env = decklog.env("shanghaien", render_mode="human")
    env.reset(seed=1)
    first = str(env.game)
    take(env, "throw")
    assert capsys.readouterr().out == f"{first}\n{env.game}\n"


@pytest.mark.parametrize(
    ("kind", "options", "message"),
    [
        ("tichu_v9", {}, r"no environment 'tichu_v9'.* tichu \(tichu_v0\)"),
        ("tichu", {"grand": "maybe"}, "The option grand is yes or no"),
        ("tichu", {"reward": "score"}, "'win' or 'points'"),
        ("tichu", {"render_mode": "rgb_array"}, "'ansi', 'human' or None"),
        ("tichu", {"max_moves": 0}, "from 1 up"),
        ("tichu", {"seed": 1}, "in reset"),
    ],
)
def test_a_wrong_argument_is_explained(kind, options, message):
    with pytest.raises(ValueError, match=message):
        decklog.env(kind, **options)


def test_without_the_extra_the_library_loads_and_env_says_what_to_install():
    hidden = "import sys; sys.modules.update(pettingzoo=None, gymnasium=None, numpy=None)"
    script = f"{hidden}; from decklog import env; env('tichu')"
    error = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr
    assert error.endswith("decklog.env needs PettingZoo. Run: pip install 'decklog[rl]'\n")


def test_the_manual_is_true(capsys):
    page = (ROOT / "docs/learning.md").read_text("utf-8")
    example, output = re.search("```python\n(.*?)```.*?```text\n(.*?)```", page, re.DOTALL).groups()
    exec(example, {})
    assert capsys.readouterr().out == output
    for name, (actions, numbers, _) in LAYOUTS.items():
        assert f"| `{name}` | {actions} | {numbers:,} |" in page
