#!/usr/bin/env bash
# Trains a network as the committed one was trained, from random weights. docs/training.md explains the recipe.
#
# Usage: scripts/train_network.sh FOLDER [STOCKFISH]
# STOCKFISH is version 15.1, by default Debian's. Run the same command again to continue after a kill.
set -euo pipefail
root=$(realpath "$(dirname "$0")/..")
folder=${1:?usage: train_network.sh FOLDER [STOCKFISH]}
stockfish=$(realpath "${2:-/usr/games/stockfish}")

cargo build --release --locked --features train --bin ferz-train --manifest-path "$root/Cargo.toml"
mkdir -p "$folder"
cd "$folder"
train() {
    "$root/target/release/ferz-train" "$@"
}

echo "export_net teacher.nnue" | "$stockfish" > /dev/null
# A Stockfish network is named after its hash.
[[ $(sha256sum teacher.nnue) == ad9b42354671* ]] || { echo "$stockfish has another network" >&2; exit 1; }

train sample --teacher teacher.nnue --output teacher-games --seed 3 --shards 200
train fit teacher-games --output narrow --width 512 --steps 9000

train sample --teacher teacher.nnue --output search-games --seed 4 --shards 10 --nodes 200 --network narrow/network.nnue
train fit teacher-games search-games --output wide --start narrow/network.nnue --width 1024 --steps 46500 --seed 3

train sample --teacher teacher.nnue --output more-teacher-games --seed 5 --shards 210
train sample --teacher teacher.nnue --output more-search-games --seed 6 --shards 6 --nodes 200 --network wide/network.nnue
# The search's games are nearer to real play, so they count twice.
train fit more-teacher-games more-search-games more-search-games --output final --start wide/network.nnue \
    --steps 76000 --rate 0.0012 --seed 5

echo "The network is $folder/final/network.nnue"
