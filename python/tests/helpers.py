import json
import pathlib

import numpy as np

import bluffsim

GAMES = ["corgi-butt", "skull", "kuhhandel", "claims", "kuhn", "leduc", "liars-dice"]
GAMES += ["coup", "love-letter", "perudo", "cheat", "for-sale", "no-thanks"]  # the game files


def any_open(masks, rng):
    """Draw evenly among the open slots of a mask, or of each row of masks."""
    return (rng.random(masks.shape) + masks).argmax(axis=-1)


def closed(mask):
    return int(np.flatnonzero(mask == 0)[0])


def uniform(decision):
    slots = np.flatnonzero(decision["action_mask"])
    return slots[decision["seed"] % len(slots)]


def replay(record):
    """Return how the game of a record stands, by the program's own checker."""
    pathlib.Path("game.jsonl").write_text(json.dumps(record) + "\n")
    return bluffsim.command("replay", "game.jsonl", format="json")
