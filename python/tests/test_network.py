import os
from itertools import pairwise

import numpy as np
import pytest

import bluffsim


def random_layers(game, value=0):
    with bluffsim.load_game(game) as loaded:
        sizes = [len(loaded.entries), 20, 20, 20, len(loaded.slots) + value]
    rng = np.random.default_rng(1)
    return [(rng.normal(0, 0.3, (o, i)), rng.normal(0, 0.3, o)) for i, o in pairwise(sizes)]


def forward(layers, x):
    for weight, bias in layers[:-1]:
        x = np.maximum(x @ weight.T + bias, 0)
    return x @ layers[-1][0].T + layers[-1][1]


@pytest.mark.parametrize("value", [0, 1])
def test_the_file_is_as_exploitable_as_the_function(value):
    layers = random_layers("leduc", value)
    bluffsim.save_network("mine.net", "leduc", layers, model=lambda x: forward(layers, x))

    def policy(state):
        actions = state.legal_actions()
        odds = np.exp(forward(layers, np.array(state.observation_tensor()))[actions])
        return dict(zip(actions, odds / odds.sum(), strict=True))

    saved = bluffsim.exploit("leduc", agents=["policy:file=mine.net"])["exploitability"]
    assert saved == pytest.approx(bluffsim.exploitability("leduc", policy), abs=1e-4)
    assert os.listdir() == ["mine.net"]


def test_a_wrong_shape_or_order_is_named_and_saves_nothing():
    right = a, b, c, d = random_layers("corgi-butt")
    for layers, message in [
        ([d, c, b, a], "layer 1 takes 20 inputs, but the observation has 540"),
        ([a, b, c], "the last layer has 20 outputs"),
        ([a, d, b], "layer 3 takes 20 inputs, but the layer before it gives 33"),
        ([(w.T, bias) for w, bias in right], r"layer 1 has a weight of shape \(540, 20\)"),
        ([(bias, w) for w, bias in right], "in that order"),
        ([w for w, _ in right], "a pair of arrays"),
        ([a, b, c, (d[0] * np.nan, d[1])], "not a number"),
        ([a, c, b, d], "differ from the model's"),
        ([], "1 to 8 layers"),
    ]:
        with pytest.raises(bluffsim.UsageError, match=message):
            bluffsim.save_network("a.net", "corgi-butt", layers, model=lambda x: forward(right, x))
    assert os.listdir() == []
