"""Encoding what a function returns. The program checks it against the legal moves."""

import json
import math
import operator
import struct
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._decision import Question
from ._errors import IllegalActionError

MAX_TEXT = 1000  # characters of a move or an exception that are passed on

_SLOTS, _CHANCES, _MOVE, _ODDS = b"a", b"p", b"m", b"j"


def pack_action(action: Any) -> bytes:
    """Encode a whole number of any type: Python's, NumPy's or a tensor's."""
    try:
        return struct.pack("<q", operator.index(action))
    except (TypeError, struct.error):
        raise IllegalActionError(
            f"an action is the number of an open slot, not {action!r:.80}"
        ) from None


def named_odds(odds: Any) -> list[dict[str, Any]]:
    """Return {action or move: probability} as the program reads it."""
    if not isinstance(odds, Mapping):
        raise IllegalActionError(f"a policy returns {{action: probability}}, not {odds!r:.80}")
    named: list[dict[str, Any]] = []
    for key, chance in odds.items():
        if not hasattr(chance, "__float__") or not math.isfinite(chance):
            raise IllegalActionError(f"the probability of {key!r:.80} is {chance!r:.80}")
        if isinstance(key, str):
            named.append({"move": key[:MAX_TEXT], "chance": float(chance)})
        else:
            pack_action(key)
            named.append({"action": operator.index(key), "chance": float(chance)})
    return named


def to_array(values: Any) -> NDArray[Any]:
    """Return an array or a tensor, even one with a gradient or on a GPU, in NumPy's form."""
    return np.asarray(values.detach().cpu() if hasattr(values, "detach") else values)


def pack_answer(answer: Any, question: Question) -> tuple[bytes, bytes]:
    """Return the kind and the body of the frame that answers a question."""
    masks = question.batch.masks
    if not question.batched:
        if isinstance(answer, str):
            return _MOVE, answer[:MAX_TEXT].encode(errors="replace")
        if isinstance(answer, Mapping):
            return _ODDS, json.dumps(named_odds(answer)).encode()
        if not isinstance(answer, list | tuple) and math.prod(getattr(answer, "shape", ())) == 1:
            return _SLOTS, pack_action(answer)
        masks = masks[0]
    array = to_array(answer)
    if array.shape == masks.shape and array.dtype.kind in "fiu":
        return _CHANCES, array[masks == 1].astype("<f8").tobytes()
    if question.batched and array.shape == (question.count,) and array.dtype.kind in "iu":
        return _SLOTS, array.astype("<i8").tobytes()
    actions = f"{question.count} actions" if question.batched else "an action"
    raise IllegalActionError(
        f"it must return {actions} or probabilities of shape {masks.shape}, "
        f"not {array.dtype} of shape {array.shape}"
    )
