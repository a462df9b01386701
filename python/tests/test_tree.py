import copy
import random

import numpy as np
import pytest
from helpers import GAMES, replay

import bluffsim


def even(state):
    actions = state.legal_actions()
    return dict.fromkeys(actions, 1 / len(actions))


# The figures are OpenSpiel's.
@pytest.mark.parametrize(
    ("game", "sets", "ends", "value"), [("kuhn", 12, 30, 1 / 8), ("leduc", 936, 5520, -5 / 64)]
)
def test_the_tree_is_the_published_one(game, sets, ends, value):
    actions, payoffs = {}, []

    def walk(state, reach):
        if state.is_terminal():
            payoffs.append(reach * state.returns()[0])
            return
        if state.is_player_node():
            legal = state.legal_actions()
            assert actions.setdefault(state.information_state_string(), legal) == legal
        for action, p in state.chance_outcomes() if state.is_chance_node() else even(state).items():
            walk(state.child(action), reach * p)

    walk(bluffsim.load_game(game).new_initial_state(), 1)
    assert (len(actions), len(payoffs), sum(payoffs)) == (sets, ends, pytest.approx(value))


@pytest.mark.parametrize(
    ("game", "want"), [("kuhn", 0.458333333), ("leduc", 2.373611111), ("liars-dice", 0.780744323)]
)
def test_the_exploitability_of_random_play_is_the_published_one(game, want):
    assert bluffsim.exploitability(game, even) == pytest.approx(want, abs=1e-9)


@pytest.mark.parametrize("game", GAMES)
def test_a_walk_through_any_game_is_a_game_that_replays(game):
    rng, loaded = random.Random(1), bluffsim.load_game(game)
    state, actions = loaded.new_initial_state(), []
    start = copy.deepcopy(state)
    while not state.is_terminal():
        if state.is_chance_node():
            assert sum(p for _, p in state.chance_outcomes()) == pytest.approx(1)
        actions.append(rng.choice(state.legal_actions()))
        state.apply_action(actions[-1])
    assert (state.current_player(), state.legal_actions(), start.history()) == (-4, [], [])
    assert sum(state.returns()) == pytest.approx(0)
    assert start.child(actions[0]).child(actions[1]).history() == actions[:2]
    if len(actions) < 400:
        record = {"game": game, "players": loaded.num_players(), "moves": str(state).split(", ")}
        assert replay(record)["status"] == "over"


def test_a_state_shows_a_player_what_the_environment_does():
    env, state = bluffsim.env("skull", 3), bluffsim.load_game("skull", 3).new_initial_state()
    env.reset(seed=1)
    for _ in range(5):
        env.step(env.last()[0]["action_mask"].argmax())
    for move in env.record()["moves"]:
        names = {state.action_to_string(action): action for action in state.legal_actions()}
        state = state.child(names[move])
    seen = env.last()[0]
    assert state.observation_tensor() == seen["observation"].tolist()
    assert state.legal_actions_mask() == seen["action_mask"].tolist()


def test_mistakes_are_named():
    game = bluffsim.load_game("kuhn")
    state = game.new_initial_state()
    with pytest.raises(bluffsim.IllegalActionError, match=r"choose from \[0, 1, 2\]"):
        state.child(7)
    with pytest.raises(bluffsim.UsageError, match="which one"):
        state.information_state_string()
    for policy, message in [
        (lambda s: dict.fromkeys(s.legal_actions(), 1), "sum to 2"),
        (lambda s: {99: 1}, "no action 99"),
        (lambda s: dict.fromkeys(s.legal_actions(), float("nan")), "is nan"),
        (lambda s: 0, "returns {action: probability}"),
    ]:
        with pytest.raises(bluffsim.IllegalActionError, match=message):
            bluffsim.exploitability(game, policy)
    assert bluffsim.exploitability(game, even) == pytest.approx(11 / 24)
    with pytest.raises(bluffsim.UsageError, match="no exact exploitability"):
        bluffsim.exploitability("corgi-butt", even)


def test_a_game_file_goes_wherever_a_name_does(tmp_path):
    file = tmp_path / "mine.star"
    bluffsim.command("new", file)
    game = bluffsim.load_game(file)
    assert bluffsim.vector_env(str(file), 2, opponents=even).slots == game.slots
    layer = np.random.default_rng(1).normal(size=(len(game.slots), len(game.entries)))
    bluffsim.save_network("mine.net", file, [(layer, None)])
    assert bluffsim.simulate(str(file), agents=["policy:file=mine.net", even], n=6)["games"] >= 6
