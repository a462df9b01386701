"""A bot for Corgi Butt and Skull that bets on what it knows, and sometimes bluffs.

    simulate --bot "mine=python3 examples/bot.py" --agents mine,random

In other games it plays at random. docs/bots.md describes the messages.
"""

import json
import random
import sys
from typing import Any

BLUFF_RATE = 0.25  # unless it is given, as in --agents mine:bluff=0.5


def safe_faces(pile: list[str]) -> int:
    """Count the faces that lie above any butt in our own pile."""
    top_first = [card for card in reversed(pile) if card != "cat"]
    return top_first.index("butt") if "butt" in top_first else len(top_first)


def wishes(view: dict[str, Any], bluff: float, rng: random.Random) -> list[str]:
    """List the moves that we would like to make, best first."""
    safe = safe_faces(view["pile"])
    if view["phase"] == "placing":
        if not view["pile"] and rng.random() < bluff:
            return ["place butt", "place face"]
        if safe >= 2 or not view["hand"]["face"]:
            return [f"bet {max(safe, 1)}", "place butt"]
        return ["place face"] if safe or not view["pile"] else ["bet 1"]
    if view["phase"] == "raising":
        # Our own faces are certain. Count on at most one from the others.
        return [f"bet {view['bet'] + 1}", "pass"] if view["bet"] <= safe else ["pass"]
    if view["phase"] == "flipping" and view["pile"][-1:] == ["face"]:
        return [f"flip {view['seat']}"]
    if view["phase"] == "flipping":
        others = [s["seat"] for s in view["seats"] if s["seat"] != view["seat"]]
        return [f"flip {seat}" for seat in rng.sample(others, len(others))]
    return ["discard cat", "discard butt"]


def choose(request: dict[str, Any]) -> str:
    """Pick a legal move, with no other chance than the request's seed."""
    rng = random.Random(request["seed"])
    legal: list[str] = request["legal"]
    if request["game"] in ("corgi-butt", "skull"):
        bluff = request["params"].get("bluff", BLUFF_RATE)
        for move in wishes(request["view"], bluff, rng):
            if move in legal:
                return move
    return rng.choice(legal)


if __name__ == "__main__":
    for line in sys.stdin:
        message = json.loads(line)
        if "legal" in message:
            print(choose(message), flush=True)
