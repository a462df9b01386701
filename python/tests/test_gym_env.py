import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from helpers import GAMES, any_open, closed, replay, uniform

import bluffsim


def play(env, rng, seed=None):
    observation, info = env.reset(seed=seed)
    terminated = False
    while not terminated:
        observation, reward, terminated, _, info = env.step(
            any_open(observation["action_mask"], rng)
        )
        assert terminated or reward == 0
    return reward, info


@pytest.mark.filterwarnings("ignore:bluffsim played a random legal action")
@pytest.mark.parametrize("game", GAMES)
def test_gymnasium_accepts_it(game):
    check_env(bluffsim.gym_env(game))


@pytest.mark.filterwarnings("ignore:bluffsim played a random legal action")
@pytest.mark.parametrize("opponents", ["mcts:sims=5", ["greedy", uniform]])
def test_gymnasium_accepts_any_opponents(opponents):
    check_env(bluffsim.gym_env("corgi-butt", players=4, opponents=opponents))


def test_the_reward_is_the_payoff_of_a_seat_that_goes_round():
    env, rng = bluffsim.gym_env("claims", 3, opponents="random"), np.random.default_rng(1)
    env.reset(seed=1)
    players = set()
    for _ in range(12):
        reward, info = play(env, rng)
        ending = replay(env.record())
        won = info["player"] + 1 in ending["winners"]
        assert reward == pytest.approx(won / len(ending["winners"]) - 1 / 3)
        assert list(info["scores"]) == ending["scores"]
        assert list(np.flatnonzero(info["winners"]) + 1) == ending["winners"]
        players.add(info["player"])
    assert players == {0, 1, 2}
    with pytest.raises(bluffsim.UsageError, match="game is over"):
        env.step(0)


def test_each_opponent_has_one_seat_and_python_the_one_it_asked_for():
    seats = {"a": set(), "b": set(), "c": set()}

    def watcher(name):
        def function(decision):
            seats[name].add(decision["player"])
            return uniform(decision)

        return function

    env = bluffsim.gym_env("skull", opponents=[watcher(name) for name in seats], player=2)
    for seed in range(5):
        assert play(env, np.random.default_rng(seed), seed)[1]["player"] == 2
        assert sorted(seat for held in seats.values() for seat in held) == [0, 1, 3]
        for held in seats.values():
            held.clear()


def test_a_masked_action_is_replaced_with_a_warning():
    env = bluffsim.gym_env("corgi-butt", 4)
    observation, _ = env.reset(seed=1)
    with pytest.warns(UserWarning, match="random legal action"):
        observation, *_, info = env.step(closed(observation["action_mask"]))
    assert info["illegal_action"]
    assert not env.step(env.action_masks().argmax())[-1]["illegal_action"]
    with pytest.raises(bluffsim.IllegalActionError, match="there is no action -1"):
        env.step(-1)


def test_a_masked_action_can_be_an_error():
    env = bluffsim.gym_env("corgi-butt", 4, on_illegal="raise")
    observation, _ = env.reset(seed=1)
    with pytest.raises(bluffsim.IllegalActionError, match="the mask allows"):
        env.step(closed(observation["action_mask"]))
    after = env.step(observation["action_mask"].argmax())
    env.reset(seed=1)
    assert data_equivalence(after, env.step(observation["action_mask"].argmax()), exact=True)


def test_after_an_opponent_fails_reset_starts_afresh():
    broken = [True]
    env = bluffsim.gym_env("kuhn", opponents=lambda d: 1 / 0 if broken else uniform(d), player=1)
    with pytest.raises(bluffsim.RunError, match="ZeroDivisionError"):
        env.reset(seed=1)
    broken.clear()
    assert env.reset(seed=1)[0]["action_mask"].any()
