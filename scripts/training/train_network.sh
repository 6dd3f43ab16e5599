#!/usr/bin/env bash
# Trains the next network in rounds, from the committed one. docs/training.md explains the recipe.
#
# Usage: scripts/training/train_network.sh FOLDER SEED...    one round for each seed; writes FOLDER/SEED/network.nnue
# SHARDS, STEPS and RATE in the environment shape a round. Run the same command again to continue after a kill.
# Needs Debian's gnuchess-book, and 23 MB of disk and of memory for each shard.
set -euo pipefail
root=$(realpath "$(dirname "$0")/../..")
[ $# -ge 2 ] || { echo "usage: train_network.sh FOLDER SEED..." >&2; exit 2; }
folder=$1
shift

cargo build --release --locked --features train --bin ferz-train --manifest-path "$root/Cargo.toml"
trainer=$root/target/release/ferz-train
"$root/scripts/training/get_stockfish_17.sh" "$folder/stockfish" > /dev/null

# A copy, so that the games go on with the same network after another is committed.
network=$folder/start.nnue
[ -e "$network" ] || cp "$root/src/eval/ferz.nnue" "$network"
start=$network

for seed in "$@"; do
    round=$folder/$seed
    if [ ! -e "$round/network.nnue" ]; then
        "$trainer" sample --output "$round/records" --seed "$seed" --shards "${SHARDS:-600}" --games 1000 \
            --network "$network" --nodes 60 --keep 4 --branch 6 \
            --teacher "$folder/stockfish/teacher.nnue" --book /usr/share/games/gnuchess/book.bin
        "$trainer" fit "$round/records" --output "$round/fit" --start "$start" \
            --steps "${STEPS:-8000}" --batch 65536 --rate "${RATE:-0.00015}"
        mv "$round/fit/network.nnue" "$round/network.nnue"
    fi
    rm -rf "$round/records"
    # The checkpoint keeps what rounding takes from the network.
    start=$round/fit/checkpoint
done
