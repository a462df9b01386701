"""Turning weights that were trained elsewhere into a network file."""

import os
import pathlib
import struct
import tempfile
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._answers import to_array
from ._connection import NETWORK
from ._errors import RunError, UsageError
from ._tables import Rules
from ._tree import Game

Array = NDArray[Any]

_TOLERANCE = 1e-3  # of a probability; float32 sums differ with their order


def save_network(
    path: str | os.PathLike[str],
    game: str | os.PathLike[str],
    layers: Iterable[tuple[Any, Any]],
    *,
    players: int | None = None,
    rules: Rules | None = None,
    model: Callable[[Array], Any] | None = None,
) -> None:
    """Write a network that the agent `policy:file=PATH` plays at the program's own speed.

    `layers` holds (weight, bias) as torch.nn.Linear does, with a ReLU between them. The
    first takes the observation. The last gives a logit for each slot, and may give the
    expected payoff after them. `players` and `rules` are those that it was trained for.

    The file is written only if it gives the layers' probabilities at the decisions of
    some random games. `model` maps a batch of observations to logits, and must give them
    too. Only it can show another activation, or square layers in the wrong order.
    """
    arrays = [_read_layer(number, layer) for number, layer in enumerate(layers, 1)]
    body = b"".join(struct.pack("<I", a.size) + a.tobytes() for pair in arrays for a in pair)
    target = pathlib.Path(path).absolute()
    if not target.parent.is_dir():
        raise UsageError(f"there is no folder {target.parent}")
    with (
        Game(game, players, rules) as loaded,
        tempfile.TemporaryDirectory(dir=target.parent) as tmp,
    ):
        draft = pathlib.Path(tmp, target.name)
        draft.write_bytes(loaded._connection.request(NETWORK, body))
        observations, masks, played = _try(loaded, draft)
        if (gap := _gap(_forward(arrays, observations), masks, played)) > _TOLERANCE:
            raise RunError(f"the file's probabilities differ from the layers' by up to {gap:.3g}")
        if (
            model is not None
            and (gap := _gap(to_array(model(observations)), masks, played)) > _TOLERANCE
        ):
            raise UsageError(
                f"the layers' probabilities differ from the model's by up to {gap:.3g}; check "
                "their order, that none is transposed, and that only ReLU lies between them"
            )
        draft.replace(target)


def _read_layer(number: int, layer: Any) -> tuple[Array, Array]:
    try:
        weight, bias = layer
        weight = to_array(weight).astype("<f4")
        bias = np.zeros(weight.shape[:1], "<f4") if bias is None else to_array(bias).astype("<f4")
    except (TypeError, ValueError):
        raise UsageError(f"layer {number} must be a pair of arrays, (weight, bias)") from None
    if weight.ndim != 2 or bias.shape != weight.shape[:1]:
        raise UsageError(
            f"layer {number} has a weight of shape {weight.shape} and a bias of shape "
            f"{bias.shape}; they must be (outputs, inputs) and (outputs,), in that order"
        )
    return weight, bias


def _try(game: Game, file: pathlib.Path) -> tuple[Array, Array, Array]:
    """Return some observations, their masks, and the probabilities that the file gives."""
    trials = game._request("try network", file=str(file)) or []
    observations = np.zeros((len(trials), len(game.entries)), np.float32)
    masks = np.zeros((len(trials), len(game.slots)), np.bool_)
    played = np.zeros(masks.shape)
    for row, trial in enumerate(trials):
        for entry in trial["entries"] or ():
            observations[row, entry["Index"]] = entry["Value"]
        for slot, chance in trial["chances"].items():
            masks[row, int(slot)], played[row, int(slot)] = True, chance
    return observations, masks, played


def _forward(layers: list[tuple[Array, Array]], x: Array) -> Array:
    for number, (weight, bias) in enumerate(layers):
        x = (np.maximum(x, 0) if number else x.astype(np.float64)) @ weight.T + bias
    return x


def _gap(logits: Array, masks: Array, played: Array) -> float:
    """Return the most by which the softmax of the open slots differs from what is played."""
    rows, slots = masks.shape
    if logits.shape not in ((rows, slots), (rows, slots + 1)):
        raise UsageError(f"the model must return logits of shape {masks.shape}, not {logits.shape}")
    logits = np.where(masks, logits[:, :slots], -np.inf)
    raised = np.exp(logits - logits.max(axis=1, keepdims=True))
    gaps = np.abs(raised / raised.sum(axis=1, keepdims=True) - played)
    return float(np.nan_to_num(gaps, nan=1).max(initial=0))
