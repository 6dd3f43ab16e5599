#!/usr/bin/env bash
# The long run on processors. docs/training.md explains the recipe.
#
# Usage: scripts/training/train_network.sh FOLDER [FLAG...]    the flags go to `ferz-train run`, and override the recipe's
# It copies its network to latest.nnue, at the top of the repository, each quarter of an hour. Run it again to go on:
# from FOLDER's checkpoint, or without one from latest.nnue, or without that from the committed network.
# Needs Debian's gnuchess-book, and 10 GB of memory and of disk.
set -euo pipefail
root=$(realpath "$(dirname "$0")/../..")
folder=${1:?usage: train_network.sh FOLDER [FLAG...]}
shift

cargo build --release --locked --features train --bin ferz-train --manifest-path "$root/Cargo.toml"
"$root/scripts/training/get_stockfish_17.sh" "$folder/stockfish" > /dev/null

latest=$root/latest.nnue
start=$latest
[ -e "$start" ] || start=$root/src/eval/ferz.nnue
# A new folder plays new games.
[ -e "$folder/seed" ] || date +%s > "$folder/seed"

publish() {
    [ ! -e "$folder/network.nnue" ] || { cp "$folder/network.nnue" "$latest.partial" && mv "$latest.partial" "$latest"; }
}
(while sleep 900; do publish; done) > /dev/null 2>&1 &
trap "kill $!; publish" EXIT

"$root/target/release/ferz-train" run --output "$folder" --start "$start" --seed "$(cat "$folder/seed")" \
    --teacher "$folder/stockfish/teacher.nnue" --book /usr/share/games/gnuchess/book.bin \
    --nodes 120 --keep 5 --branch 6 --games 1300 --shards 100000 --pool 300 --passes 1 --batch 65536 --rate 0.0003 "$@"
