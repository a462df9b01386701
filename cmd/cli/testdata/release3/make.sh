#!/usr/bin/env bash
# How the third release made the folder stored, around its two game files. It is never made again.
# Usage: make.sh SIMULATE, which is the program of that release.
set -euo pipefail
simulate=$1
cd "$(dirname "$0")/stored"

finished() { "$simulate" "${@:2}" --workers 1 --out "runs/$1" >/dev/null; }

"$simulate" train --game tales.star --players 2 --budget 200 --n 10 --workers 1 --out tales.net
"$simulate" critique --game tales.star --players 2 --rule lives=1 --effort 0.01 --no-mend --workers 1 --out runs/critique
cp runs/critique/guide.txt .

# The agents of these two need not stay playable, since the runs hold their moves.
finished experts --agents expert,mcts,casual --rule bones=4 --n 6
finished coup --game coup --agents expert,ismcts:sims=4,regular --n 6
finished everything --game everything.star --agents random --n 8
finished sweep sweep --game tales.star --agents policy:file=guide.txt,random --vary lives=1,2 --n 8
"$simulate" export runs/everything --format records >everything.jsonl

# Pages and plots are large, and follow from the rest.
rm -rf ./*.report runs/*/{report.html,plots,.lock,*.png,*.svg}
sed -i "s|$PWD|/study|" runs/*/*.json
