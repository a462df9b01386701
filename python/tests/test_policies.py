import numpy as np
import pytest

import bluffsim


def even(decision):
    masks = decision["action_mask"]
    return masks / masks.sum(axis=-1, keepdims=True)


def even_by_state(state):
    return {action: 1 / len(state.legal_actions()) for action in state.legal_actions()}


@pytest.mark.parametrize("policy", [even, even_by_state, bluffsim.batched(even)])
def test_probabilities_give_an_exact_exploitability(policy):
    result = bluffsim.exploit("leduc", agents=[policy])
    assert result["exact"]
    assert result["exploitability"] == pytest.approx(2.373611111)


def test_a_function_that_draws_its_own_move_is_not_taken_for_exact():
    with pytest.raises(bluffsim.UsageError, match="odds are not known"):
        bluffsim.exploit("kuhn", agents=[lambda d: d["legal"][d["seed"] % 2]], method="exact")


def test_moves_are_drawn_by_the_probabilities():
    def policy(decisions):
        return (
            np.where(decisions["action_mask"].cumsum(axis=1) == 1, 0.9, 0.1)
            * decisions["action_mask"]
        )

    envs = bluffsim.vector_env("kuhn", 2000, opponents=bluffsim.batched(policy), player=1)
    openings = np.unique(envs.reset(seed=1)[0]["action_mask"], axis=0, return_counts=True)[1]
    assert sorted(openings / 2000) == pytest.approx([0.1, 0.9], abs=0.03)


def test_a_batch_plays_the_same_games_as_single_decisions():
    sizes = []

    def many(decisions):
        sizes.append(len(decisions["seed"]))
        assert len(decisions["legal"]) == sizes[-1]
        return even(decisions)

    def play(policy):
        return bluffsim.simulate("claims", agents="mine,greedy", bots={"mine": policy}, n=200)

    assert play(bluffsim.batched(many, size=16))["agents"] == play(even)["agents"]
    assert 1 < max(sizes) <= 16
    bluffsim.check("kuhn", agents=[bluffsim.batched(even)])  # which has no workers


@pytest.mark.parametrize("command", [bluffsim.simulate, bluffsim.exploit])
@pytest.mark.parametrize(
    ("policy", "message"),
    [
        (lambda d: -even(d), "take their softmax"),
        (lambda d: even(d) / 2, "sum to 0.5"),
        (bluffsim.batched(lambda d: even(d) * np.nan), "cannot be NaN"),
    ],
)
def test_bad_probabilities_are_named(command, policy, message):
    with pytest.raises(bluffsim.Error, match=message):
        command("kuhn", agents=[policy])


def test_a_wrong_shape_is_named():
    with pytest.raises(bluffsim.IllegalActionError, match="actions or probabilities of shape"):
        bluffsim.simulate("kuhn", agents=[bluffsim.batched(lambda d: np.ones((1, 77)))])


def test_a_policy_that_raises_late_gets_no_exploitability():
    def policy(decision):
        if decision["player"] == 1:
            raise KeyError("unseen")
        return even(decision)

    with pytest.raises(bluffsim.RunError, match="KeyError") as raised:
        bluffsim.exploit("kuhn", agents=[policy])
    assert isinstance(raised.value.__cause__, KeyError)
    assert raised.value.result is None
