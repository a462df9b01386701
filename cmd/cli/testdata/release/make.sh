#!/usr/bin/env bash
# How the first release, commit a843ad0, made the folder stored. It is never made again.
# Usage: make.sh SIMULATE MYLAB, which are the programs of that commit.
set -euo pipefail
simulate=$1 mylab=$2
cd "$(dirname "$0")/stored"

finished() { "$simulate" "${@:2}" --workers 1 --out "runs/$1" >/dev/null; }

# interrupted presses Ctrl-C later and later, until a run has some games but not all.
interrupted() {
	for wait in $(seq 0.02 0.005 1); do
		rm -rf "runs/$1"
		timeout --signal=INT "$wait" "$simulate" "${@:2}" --workers 1 --out "runs/$1" >/dev/null 2>&1 || true
		if grep -qs '"partial": true' "runs/$1/summary.json" && [[ $("$simulate" export "runs/$1" | wc -l) -gt 4 ]]; then return; fi
	done
	return 1
}

"$simulate" solve --game kuhn --iterations 20 --n 100 --out kuhn.policy
"$simulate" solve --game leduc --algorithm dcfr --iterations 3 --n 100 --out leduc.policy
for game in corgi-butt skull; do
	"$simulate" solve --game $game --algorithm mccfr --iterations 5 --budget 10 --n 10 --out $game.policy
done

finished corgi-butt --agents mcts:sims=10,greedy,bluffer,cautious --rule bones=4 --n 8
finished skull --game skull --agents mcts:sims=10,ismcts:sims=10,random --n 6
finished kuhhandel --game kuhhandel --agents mcts:sims=2,tracker,bluffer --n 3
finished claims --game claims --agents mcts:sims=10,greedy,bluffer,cautious --n 8
for game in kuhn leduc liars-dice; do
	finished $game --game $game --agents mcts:sims=10,random --n 8
done
finished policy --agents policy:file=corgi-butt.policy,greedy --n 8
finished playtests --agents greedy --players 4 --n 12 --playtests playtests.csv
finished forfeit --bot 'wordy=sh wordy.sh' --agents wordy,greedy,random --rule bones=3 --on-fault forfeit --n 12
finished sweep sweep --agents bluffer,mcts:sims=5 --vary bluffer.rate=0,1 --vary bones=2,3 --n 4 --record --seed 18446744073709551615
finished tournament tournament --game claims --agents greedy,bluffer,mcts:sims=5 --n 4
finished compare compare --game kuhn --agents mcts:sims=10,random --margin 0.1 --n 40
finished balance balance --vary players=3 --vary bones=2..4 --want minutes=2..5 --skilled mcts:sims=5 --budget 1000 --skilled-budget 48
finished study run study.toml
finished shard-1 --agents mcts:sims=5,random --rule bones=3 --n 12 --shard 1/2
finished shard-2 --agents mcts:sims=5,random --rule bones=3 --n 12 --shard 2/2
"$mylab" --game fist --agents mcts:sims=10,random --n 8 --out runs/mylab-game
"$mylab" --game claims --agents honest,bluffer --n 8 --out runs/mylab-agent

interrupted unfinished-match --agents mcts:sims=50,greedy --n 40
interrupted unfinished-sweep sweep --agents mcts:sims=50,greedy --vary bones=6,8 --n 30
interrupted unfinished-tournament tournament --game claims --agents mcts:sims=100,greedy,random --n 30
interrupted unfinished-compare compare --game leduc --agents mcts:sims=200,random --n 200
interrupted unfinished-balance balance --game claims --agents mcts:sims=20 --vary hand=1..3 --want moves=10..14 --budget 600

for game in corgi-butt skull kuhhandel claims kuhn leduc liars-dice; do
	"$simulate" replay runs/$game --index 0 --format json
done >records.jsonl

# Pages and plots are large, and follow from the rest.
rm -rf ./*.report runs/*/{report.html,plots,.lock,thinking-time.*}
sed -i "s|$PWD|/study|" runs/*/manifest.json
