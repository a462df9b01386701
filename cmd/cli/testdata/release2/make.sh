#!/usr/bin/env bash
# How the second release, commit cf88c3b, made the folder stored. It is never made again.
# Usage: make.sh SIMULATE, which is the program of that commit.
set -euo pipefail
simulate=$1
cd "$(dirname "$0")/stored"

finished() { "$simulate" "${@:2}" --workers 1 --out "runs/$1" >/dev/null; }

# interrupted presses Ctrl-C later and later, until a run has some games but not all.
interrupted() {
	for wait in $(seq 0.02 0.005 2); do
		rm -rf "runs/$1"
		timeout --signal=INT "$wait" "$simulate" "${@:2}" --workers 1 --out "runs/$1" >/dev/null 2>&1 || true
		if grep -qs '"partial": true' "runs/$1/summary.json" && [[ $("$simulate" export "runs/$1" | wc -l) -gt 4 ]]; then return; fi
	done
	return 1
}

"$simulate" train --game kuhn --budget 200 --n 10 --workers 1 --out kuhn.net

# Between them these play every network that the release shipped.
finished corgi-butt-2 --agents expert,mcts:sims=4 --rule bones=4 --n 4
finished corgi-butt-4 --agents expert,mcts:sims=4,casual,regular --rule bones=4 --n 4
finished corgi-butt-6 --agents expert,casual --players 6 --rule bones=4 --rule knockout=end --n 6
finished skull --game skull --agents expert,mcts:sims=4,casual --n 3
finished kuhhandel --game kuhhandel --agents expert,mcts:sims=2,casual --n 2
finished claims --game claims --agents expert,mcts:sims=4,casual --n 3
for game in kuhn leduc liars-dice; do
	finished $game --game $game --agents expert,casual --n 8
done
finished network --game kuhn --agents policy:file=kuhn.net,mcts:sims=10 --n 8
finished sweep sweep --agents casual --players 3 --vary bones=2,3 --n 3
finished recorded --agents regular,greedy --rule bones=3 --n 4 --record
finished tournament tournament --game claims --agents expert,casual,greedy --n 4
finished balance balance --players 3 --vary bones=2..3 --want minutes=2..5 --budget 120 --skilled-budget 24
interrupted unfinished-match --agents mcts:sims=16,casual --rule bones=4 --n 24

# Pages and plots are large, and follow from the rest.
rm -rf ./*.report runs/*/{report.html,plots,.lock,thinking-time.*}
sed -i "s|$PWD|/study|" runs/*/manifest.json
