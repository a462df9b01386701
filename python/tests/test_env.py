"""PettingZoo's contracts, which hold whether or not it is installed."""

import copy

import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from helpers import GAMES, any_open, closed, replay

import bluffsim


def play(env, seed, policy_seed=0):
    """Play a game, and return all that last() gave."""
    rng, seen = np.random.default_rng(policy_seed), []
    env.reset(seed=seed)
    for agent in env.agent_iter():
        seen.append((agent, *env.last()))
        _, observation, _, terminated, _, _ = seen[-1]
        env.step(None if terminated else any_open(observation["action_mask"], rng))
    return seen


def test_these_are_all_the_games():
    listed = bluffsim.command("list", "games", format="json")["games"]
    assert sorted(game["name"] for game in listed) == sorted(GAMES)


@pytest.mark.parametrize("game", GAMES)
def test_a_game_keeps_the_turn_based_contracts(game):
    env, rng = bluffsim.env(game), np.random.default_rng(1)
    env.reset(seed=1, options={"unknown": 1})
    gathered, finished = dict.fromkeys(env.possible_agents, 0.0), []
    for agent in env.agent_iter():
        observation, reward, terminated, truncated, info = env.last()
        assert agent not in finished
        assert env.observation_space(agent).contains(observation)
        assert observation["action_mask"].dtype == np.int8
        assert observation["action_mask"].any() != terminated
        assert (type(terminated), truncated, type(info)) == (bool, False, dict)
        assert reward == gathered[agent]
        gathered[agent] = 0.0
        if terminated:
            finished.append(agent)
        assert env.step(None if terminated else any_open(observation["action_mask"], rng)) is None
        for name, paid in env.rewards.items():
            gathered[name] += paid
        for table in (env.rewards, env.terminations, env.truncations, env.infos):
            assert list(table) == env.agents
    assert sorted(finished) == env.possible_agents
    assert env.num_agents == 0


def test_payoffs_are_shares_of_the_win_and_the_knocked_out_stay_for_them():
    env, knockouts = bluffsim.env("corgi-butt", players=4, rules={"bones": 9}), 0
    assert env.rules["bones"] == 9
    for seed in range(5):
        seen = play(env, seed, seed)
        ending = replay(env.record())
        assert ending["status"] == "over"
        assert not any(terminated for _, _, _, terminated, _, _ in seen[:-4])
        for agent, observation, reward, _, _, info in seen[-4:]:
            player = env.possible_agents.index(agent)
            won = player + 1 in ending["winners"]
            assert reward == won / len(ending["winners"]) - 1 / 4
            assert info == {"score": ending["scores"][player], "won": won}
            knockouts += observation["observation"][env.entries.index("own.out")]
    assert knockouts > 0


def test_a_seed_fixes_this_game_and_the_next():
    one, other = bluffsim.env("claims", 3), bluffsim.env("claims", 3)
    play(other, 99)
    first, second = play(one, 7), play(one, None)
    assert data_equivalence(first, play(other, np.int64(7)), exact=True)
    assert data_equivalence(second, play(other, None), exact=True)
    assert not data_equivalence(first, second)
    assert not data_equivalence(first, play(other, 8))


def test_spaces_are_the_same_object_each_time_and_not_shared():
    env = bluffsim.env("skull", players=3)
    for space in (env.observation_space, env.action_space):
        assert space("player_0") is space("player_0")
        assert space("player_0") is not space("player_1")
    assert env.action_space("player_0").n == len(env.slots) == len(set(env.slots))
    assert env.observation_space("player_0")["observation"].shape == (len(env.entries),)


def test_a_seat_cannot_see_the_card_that_another_placed():
    env, seen = bluffsim.env("corgi-butt", players=3), []
    for move in ("place face", "place butt"):
        env.reset(seed=1)
        env.step(env.details()["moves"].index(move))
        seen.append({agent: env.observe(agent) for agent in env.agents})
    assert not data_equivalence(seen[0]["player_0"], seen[1]["player_0"])
    for agent in ("player_1", "player_2"):
        assert data_equivalence(seen[0][agent], seen[1][agent], exact=True)
    assert [each["action_mask"].any() for each in seen[0].values()] == [False, True, False]


def test_an_illegal_action_is_named_and_changes_nothing():
    env = bluffsim.env("corgi-butt", players=4)
    env.reset(seed=1)
    before = env.last()
    slot = closed(before[0]["action_mask"])
    with pytest.raises(bluffsim.IllegalActionError, match=rf"{slot} \({env.slots[slot]}\)"):
        env.step(slot)
    for action in (-1, len(env.slots), 2**70, None, 0.0, "pass", [0]):
        with pytest.raises(bluffsim.IllegalActionError):
            env.step(action)
    assert data_equivalence(before, env.last(), exact=True)
    env.step(np.int32(before[0]["action_mask"].argmax()))
    assert env.agent_selection == "player_1"


def test_a_finished_agent_takes_only_none():
    env = bluffsim.env("kuhn")
    env.reset(seed=1)
    while not env.terminations[env.agent_selection]:
        env.step(env.last()[0]["action_mask"].argmax())
    with pytest.raises(ValueError, match="only action is None"):
        env.step(0)


def test_calls_out_of_order_say_so():
    env = bluffsim.env("kuhn")
    for call in (env.last, lambda: env.step(0), lambda: env.observe("player_0"), env.record):
        with pytest.raises(bluffsim.UsageError, match=r"reset\(\)"):
            call()
    with pytest.raises(TypeError, match="cannot be copied"):
        copy.deepcopy(env)
    env.close()
    env.close()
    with pytest.raises(bluffsim.ProgramError, match="was closed"):
        env.reset()


def test_render_draws_the_table():
    env = bluffsim.env("corgi-butt", players=3, render_mode="ansi")
    env.reset(seed=1)
    assert "player_2" in env.render()


@pytest.mark.parametrize(
    ("make", "says"),
    [
        (lambda: bluffsim.env("corgi-but"), 'did you mean "corgi-butt"'),
        (lambda: bluffsim.env("kuhn", players=3), "takes 2 players"),
        (lambda: bluffsim.env("skull", players=0), "not 0"),
        (lambda: bluffsim.env("skull", players=3.5), "players must be a whole number"),
        (lambda: bluffsim.env(rules={"bone": 9}), 'did you mean "bones"'),
        (lambda: bluffsim.env(rules="bones=9"), "must be a dict"),
        (lambda: bluffsim.env(render_mode="rgb_array"), "render_mode"),
        (lambda: bluffsim.env().reset(seed=-1), "seed must be 0 or more"),
        (lambda: bluffsim.gym_env(opponents="gredy"), 'did you mean "greedy"'),
        (lambda: bluffsim.gym_env(opponents="self"), "one seat"),
        (lambda: bluffsim.gym_env(opponents=[]), "is empty"),
        (lambda: bluffsim.gym_env("kuhn", opponents=["random"] * 2), "no seat for Python"),
        (lambda: bluffsim.vector_env("kuhn", 0), "num_envs"),
        (lambda: bluffsim.vector_env("kuhn", None), "num_envs"),
        (lambda: bluffsim.vector_env("kuhn", 10**30), "num_envs"),
        (lambda: bluffsim.vector_env("kuhn", 2, player=1), "every seat"),
    ],
)
def test_bad_arguments_name_the_cause(make, says):
    with pytest.raises(bluffsim.UsageError, match=says):
        make()
