import copy

import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers.vector import DictInfoToList, FlattenObservation, RecordEpisodeStatistics
from helpers import GAMES, any_open, closed

import bluffsim


def steps(envs, count, seed=1):
    """Yield each step's players and what it returns."""
    rng = np.random.default_rng(0)
    observations, info = envs.reset(seed=seed)
    for _ in range(count):
        players = info["player"]
        observations, *_, info = returned = envs.step(any_open(observations["action_mask"], rng))
        yield players, *returned


def row(observations, table):
    return {key: array[table] for key, array in observations.items()}


@pytest.mark.parametrize("game", GAMES)
def test_every_row_is_a_decision_and_every_end_is_reported(game):
    envs, ends = bluffsim.vector_env(game, 4, autoreset_mode=AutoresetMode.SAME_STEP), 0
    assert envs.metadata["autoreset_mode"] == AutoresetMode.SAME_STEP
    for players, observations, rewards, terminated, truncated, info in steps(envs, 20_000):
        assert envs.observation_space.contains(observations)
        assert observations["action_mask"].any(axis=1).all()
        assert not truncated.any()
        assert (rewards == info["payoffs"][np.arange(4), players]).all()
        assert not info["payoffs"][~terminated].any()
        assert np.allclose(info["payoffs"].sum(axis=1), 0)
        for table in np.flatnonzero(terminated):
            assert envs.single_observation_space.contains(info["final_obs"][table])
            assert not info["final_obs"][table]["action_mask"].any()
            assert info["final_info"]["player"][table] == players[table]
            ends += 1
        if ends >= 4:
            break
    assert ends >= 4


def test_random_kuhn_poker_pays_the_first_seat_an_eighth():
    # Showdowns cancel. The second seat folds 1/4 of the time and the first 1/8.
    ends = [info["payoffs"][t] for *_, t, _, info in steps(bluffsim.vector_env("kuhn", 1024), 200)]
    first = np.concatenate(ends)[:, 0]
    assert abs(first.mean() - 1 / 8) < 4 * first.std() / np.sqrt(len(first))


def test_a_table_plays_as_env_does_from_the_same_seed():
    envs, env = bluffsim.vector_env("claims", 3, players=3), bluffsim.env("claims", 3)
    observations, info = envs.reset(seed=[5, 6, 7])
    env.reset(seed=6)
    terminated, rng = np.zeros(3, bool), np.random.default_rng(1)
    while not terminated[1]:
        assert env.agent_selection == f"player_{info['player'][1]}"
        assert data_equivalence(env.last()[0], row(observations, 1), exact=True)
        actions = any_open(observations["action_mask"], rng)
        observations, _, terminated, _, info = envs.step(actions)
        env.step(actions[1])
    assert list(env.rewards.values()) == list(info["payoffs"][1])
    assert data_equivalence(env.last()[0], row(observations, 1), exact=True)


def test_seeds_repeat_whatever_the_workers():
    def play(workers, seed):
        envs = bluffsim.vector_env("claims", 7, 4, opponents="greedy", workers=workers)
        return [returned[:-1] for returned in steps(envs, 50, seed)]

    assert data_equivalence(play(1, 1), play(3, 1), exact=True)
    assert not data_equivalence(play(1, 1), play(1, 2))


def test_no_deal_comes_again_at_another_table_or_seed():
    envs = bluffsim.vector_env("claims", 16, rules={"hand": 8})
    hands = np.concatenate([envs.reset(seed=seed)[0]["observation"] for seed in (1, 2)])
    assert len(np.unique(hands, axis=0)) == 32


def test_what_a_step_returns_is_the_learners_to_keep():
    envs, kept = bluffsim.vector_env("corgi-butt", 128), []
    for returned in steps(envs, 10):
        part = returned[1]["observation"][3:5]
        kept.append((part, part.copy()))
    for returned in steps(envs, 10):
        kept.append((returned[:-1], copy.deepcopy(returned[:-1])))
    assert all(data_equivalence(now, then, exact=True) for now, then in kept)


def test_after_an_illegal_action_no_table_has_moved():
    envs = bluffsim.vector_env("corgi-butt", 4, players=4)
    masks = envs.reset(seed=1)[0]["action_mask"]
    legal = masks.argmax(axis=1)
    with pytest.raises(bluffsim.IllegalActionError, match="table 3: action"):
        envs.step([*legal[:3], closed(masks[3])])
    for actions in (legal[:3], legal.astype(float), legal[:, None], legal + 2**32):
        with pytest.raises(bluffsim.IllegalActionError):
            envs.step(actions)
    after = envs.step(legal.astype(np.uint8))
    envs.reset(seed=1)
    assert data_equivalence(after, envs.step(legal), exact=True)


def test_masked_actions_can_be_replaced():
    envs = bluffsim.vector_env("corgi-butt", 2, players=4, on_illegal="random")
    masks = envs.reset(seed=1)[0]["action_mask"]
    with pytest.warns(UserWarning, match="random legal action"):
        info = envs.step([masks[0].argmax(), closed(masks[1])])[-1]
    assert list(info["illegal_action"]) == [False, True]


def test_by_default_the_step_after_an_end_starts_the_same_game_as_same_step_does():
    def episodes(**options):
        envs, shown = bluffsim.vector_env("leduc", 1, **options), []
        seen, _ = envs.reset(seed=1)
        while len(shown) < 60:
            playing = seen["action_mask"].any()
            seen, reward, ended, _, info = envs.step(seen["action_mask"].argmax(axis=1))
            assert playing or (not reward[0] and not ended[0])
            if "final_obs" in info:
                shown.append((info["final_obs"][0], reward[0]))
                reward = [0.0]
            shown.append((row(seen, 0), float(reward[0])))
        return [(seen, float(reward)) for seen, reward in shown[:60]]

    assert data_equivalence(episodes(), episodes(autoreset_mode="SameStep"), exact=True)
    with pytest.raises(bluffsim.UsageError, match="NextStep"):
        bluffsim.vector_env(autoreset_mode=AutoresetMode.DISABLED)


def test_gymnasiums_wrappers_take_it_and_count_its_episodes():
    bare = bluffsim.vector_env("claims", 4, opponents="random")
    envs = DictInfoToList(FlattenObservation(RecordEpisodeStatistics(bare)))
    flat, _ = envs.reset(seed=1)
    moves, ends = np.zeros(4, int), 0
    for _ in range(60):
        masks = flat[:, len(bare.entries) :]
        moves += masks.any(axis=1)
        flat, rewards, terminated, _, infos = envs.step(masks.argmax(axis=1))
        for table in np.flatnonzero(terminated):
            assert infos[table]["episode"]["r"] == rewards[table]
            assert infos[table]["episode"]["l"] == moves[table]
            moves[table], ends = 0, ends + 1
    assert ends > 4
    envs.close()
