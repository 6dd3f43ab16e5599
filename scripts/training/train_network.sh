#!/usr/bin/env bash
# The long run, and the cooling of a copy of it. docs/training.md explains the recipe.
#
# Usage: scripts/training/train_network.sh FOLDER [SHARDS]       trains until SHARDS have been learnt from
#        scripts/training/train_network.sh FOLDER --cool STEPS   writes FOLDER/cooled/network.nnue
# Run the same command again to continue after a kill. Needs Debian's gnuchess-book, and 14 GB of disk and of memory.
set -euo pipefail
root=$(realpath "$(dirname "$0")/../..")
folder=${1:?usage: train_network.sh FOLDER [SHARDS | --cool STEPS]}
RATE=0.0005
BATCH=32768

cargo build --release --locked --features train --bin ferz-train --manifest-path "$root/Cargo.toml"
trainer=$root/target/release/ferz-train

if [ "${2:-}" = --cool ]; then
    exec "$trainer" fit "$folder/records" --output "$folder/cooled" --start "$folder/checkpoint" \
        --steps "${3:?--cool needs a number of steps}" --rate $RATE --batch $BATCH
fi

"$root/scripts/training/get_stockfish_17.sh" "$folder/stockfish" > /dev/null
# The start matters only while there is no checkpoint.
[ -e "$folder/start.nnue" ] || cp "$root/src/eval/ferz.nnue" "$folder/start.nnue"
exec "$trainer" run --output "$folder" --shards "${2:-2000}" --seed "${SEED:-8}" \
    --teacher "$folder/stockfish/teacher.nnue" --book /usr/share/games/gnuchess/book.bin --nodes 60 --keep 4 \
    --start "$folder/start.nnue" --inputs all --relation-width 256 --pool 600 --passes 2 --rate $RATE --batch $BATCH
