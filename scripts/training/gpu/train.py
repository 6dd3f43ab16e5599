#!/usr/bin/env python3
"""Trains a network on an NVIDIA H100 or later, on the positions that `ferz-train stream` pipes in."""

import argparse
import os
import sys
import time
from pathlib import Path

import growth
import network
import torch
from first_layer import MOST_POSITIONS as BATCH
from pool import Pool
from student import Student
from teacher import Teacher
from trainer import Trainer

LEAST_POOL = 12_000_000
WARM_UP_STEPS = 300
# The weights settle on their bytes between these shares of the run.
SETTLING = (0.95, 0.995)


def parse_arguments(words: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--teacher", type=Path, required=True, help="Stockfish 17.1's large network")
    parser.add_argument("--start", type=Path, required=True, help="a Ferz network")
    parser.add_argument("--output", type=Path, required=True, help="receives the network at each report")
    parser.add_argument("--seconds", type=float, default=430, help="the time in which the rate falls to zero")
    parser.add_argument("--reports", type=int, default=16)
    parser.add_argument("--rate", type=float, default=0.001)
    parser.add_argument("--pace", type=float, default=2, help="the later layers' rate, as a multiple of --rate")
    parser.add_argument("--decay", type=float, default=0.04, help="weight decay")
    parser.add_argument("--penalty", type=float, default=6e-6, help="on active groups of products")
    parser.add_argument("--relation-width", type=int, default=256)
    parser.add_argument("--hidden-width", type=int, choices=[16, 32], default=32)
    parser.add_argument("--pool", type=int, default=1_900_000_000, help="positions, of 32 bytes each")
    parser.add_argument("--variants", type=int, default=4, help="positions made of each one that is piped in")
    return parser.parse_args(words)


def first_student(arguments: argparse.Namespace, pool: Pool) -> Student:
    start = network.read(arguments.start)
    if arguments.relation_width < start.relations.shape[1] or arguments.hidden_width < start.first.shape[1]:
        raise SystemExit("a network cannot be made narrower than its start")
    start = growth.grown(start, arguments.relation_width, arguments.hidden_width)
    activations, _ = Student(start).first_layer.forward(pool.draw(BATCH))
    return Student(growth.grouped(start, activations))


def train(arguments: argparse.Namespace, student: Student, pool: Pool) -> None:
    trainer, started = Trainer(student, pool, arguments.pace, arguments.decay, arguments.penalty), time.monotonic()
    for report in range(1, arguments.reports + 1):
        total, first = torch.zeros(()), trainer.steps
        while (share := (time.monotonic() - started) / arguments.seconds) < report / arguments.reports:
            rate = arguments.rate * min(trainer.steps / WARM_UP_STEPS, 1) * (1 - share)
            total += trainer.learn(rate, (share - SETTLING[0]) / (SETTLING[1] - SETTLING[0]))
        network.write(student.network(), arguments.output)
        print(
            f"{time.monotonic() - started:.0f} s: {pool.added:,} positions kept, {trainer.steps * BATCH:,} learnt from; "
            f"loss {total / (trainer.steps - first):.6f}, {student.active_groups():.0f} active groups",
            flush=True,
        )


def main() -> None:
    arguments = parse_arguments(sys.argv[1:])
    if arguments.output.exists():
        raise SystemExit(f"{arguments.output} exists; to go on from it, make it the --start and name another output")
    torch.set_default_device("cuda")
    torch.set_float32_matmul_precision("high")
    # Python's own `sys.stdin` would wait for the reading thread at exit.
    pool = Pool(os.fdopen(sys.stdin.fileno(), "rb"), Teacher(arguments.teacher), arguments.pool, arguments.variants)
    while pool.added < LEAST_POOL:
        pool.take_chunk()
    train(arguments, first_student(arguments, pool), pool)


if __name__ == "__main__":
    main()
