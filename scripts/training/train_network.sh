#!/usr/bin/env bash
# The long run on processors. docs/training.md explains the recipe.
#
# Usage: scripts/training/train_network.sh FOLDER [FLAG...]    the flags go to `ferz-train run`, and override the recipe's
# Each quarter of an hour it writes latest.nnue, and the number of shards left as latest.shards, at the top of the
# repository. Run it again to go on: from FOLDER's checkpoint, or else from those two, or else from the committed network.
# Needs Debian's gnuchess-book, and 7 GB of memory and of disk.
set -euo pipefail
SHARDS=9000
SHARDS_DONE_OFFSET=104
root=$(realpath "$(dirname "$0")/../..")
folder=${1:?usage: train_network.sh FOLDER [FLAG...]}
shift

cargo build --release --locked --features train --bin ferz-train --manifest-path "$root/Cargo.toml"
"$root/scripts/training/get_stockfish_17.sh" "$folder/stockfish" > /dev/null

latest=$root/latest
start=$root/src/eval/ferz.nnue
shards=$SHARDS
[ ! -e "$latest.nnue" ] || start=$latest.nnue
[ ! -e "$latest.shards" ] || shards=$(< "$latest.shards")
# A new folder plays new games, and takes the rate up where the last one left it.
[ -e "$folder/plan" ] || echo "$(date +%s) $shards" > "$folder/plan"
read -r seed shards < "$folder/plan"

replace() {
    cat > "$1.partial" && mv "$1.partial" "$1"
}
publish() {
    [ -e "$folder/network.nnue" ] && [ -e "$folder/checkpoint" ] || return 0
    replace "$latest.nnue" < "$folder/network.nnue"
    echo $((shards - $(od -An -tu4 -j "$SHARDS_DONE_OFFSET" -N 4 "$folder/checkpoint"))) | replace "$latest.shards"
}
(while sleep 900; do publish; done) > /dev/null 2>&1 &
trap "kill $!; publish" EXIT

"$root/target/release/ferz-train" run --output "$folder" --start "$start" --seed "$seed" \
    --teacher "$folder/stockfish/teacher.nnue" --book /usr/share/games/gnuchess/book.bin \
    --nodes 120 --keep 5 --branch 6 --games 1300 --pool 192 --passes 1 --batch 65536 \
    --rate 0.0002 --shards "$shards" --cooling "$SHARDS" "$@"
