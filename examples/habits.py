"""Count what the players of a Corgi Butt or Skull run do, from its decisions.

Use: simulate export RUN --format decisions | python3 habits.py
"""

import csv
import json
import sys
from collections import defaultdict
from collections.abc import Iterator


def habits(row: dict[str, str]) -> Iterator[tuple[str, bool]]:
    """Yield each habit that a decision could show, and whether it does."""
    view, (verb, _, what) = json.loads(row["view"]), row["move"].partition(" ")
    pile, hand = view["pile"], view["hand"]
    on_butt = pile[-1:] == ["butt"]
    if verb == "place" and hand.get("butt") and hand.get("face"):
        yield ("lays the butt later" if pile else "lays the butt first"), what == "butt"
    if view["phase"] == "placing" and pile and any(hand.values()):
        yield f"opens on a {pile[-1]}", verb == "bet"
        if on_butt:
            yield "covers its butt", verb == "place"
    if verb == "bet" and view["bet"] == 0:
        yield "opens with 1", int(what) == 1
        yield "opens with 3 or more", int(what) >= 3
    if view["phase"] == "raising":
        yield f"raises on a {pile[-1]}", verb == "bet"
    if verb == "bet" and view["bet"] > 0:
        leap = int(what) - view["bet"]
        yield "leaps by 3 or more over its butt", on_butt and leap >= 3


def main() -> None:
    seen: defaultdict[tuple[str, str], list[int]] = defaultdict(lambda: [0, 0])
    for row in csv.DictReader(sys.stdin):
        for habit, shown in habits(row):
            seen[row["agent"].partition("#")[0], habit][shown] += 1
    for (agent, habit), (no, yes) in sorted(seen.items()):
        print(f"{agent} {habit}: {yes / (no + yes):.1%} of {no + yes:,}")


if __name__ == "__main__":
    main()
