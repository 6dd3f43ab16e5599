"""A Ferz network as real numbers, and its file. docs/training.md gives the layout."""

import struct
import zlib
from dataclasses import dataclass
from pathlib import Path

import torch
from reader import Reader
from torch import Tensor

MAGIC = b"FERZNNUE"
VERSION = 3
ALL_INPUTS = 3
HEADS = 8
BANK = 16
ROWS_PER_BUCKET = 768
THREAT_ROWS = 7680
RELATION_ROWS = THREAT_ROWS + 1488

# The integers that stand for 1.0.
ACTIVATION_ONE = 128
WEIGHT_ONE = 64
BIAS_ONE = ACTIVATION_ONE * WEIGHT_ONE
OUTPUT_ONE = 256
SCORE_ONE = 512


@dataclass
class Network:
    buckets: Tensor
    # In a row, each product's two factors lie side by side.
    pieces: Tensor  # [bucket, row, column]
    relations: Tensor  # [row, column]
    # These begin with [head, neuron].
    first: Tensor
    first_biases: Tensor
    second: Tensor
    second_biases: Tensor
    output: Tensor


def read(path: Path) -> Network:
    file = Reader(path)
    magic, version, width, buckets = file.text(8), file.number(), file.number(), file.array(torch.uint8, 32)
    checksum, inputs, relation_width, hidden_width = (file.number() for _ in range(4))
    if (magic, version, inputs) != (MAGIC, VERSION, ALL_INPUTS):
        raise SystemExit(f"{path}: not a Ferz network of version {VERSION} with all inputs")
    if zlib.crc32(as_bytes(buckets) + as_bytes(file.rest)) != checksum % 2**32:
        raise SystemExit(f"{path}: a damaged network: the checksum does not match")

    def rows(count: int, width: int) -> Tensor:
        tiles = file.array(torch.int8, count, width // 128, 4, 32)
        return tiles.mT.reshape(count, width) / ACTIVATION_ONE

    def layer(groups: int, neurons: int) -> Tensor:
        return file.array(torch.int8, groups, neurons, 4).transpose(0, 1).flatten(1) / WEIGHT_ONE

    def head() -> list[Tensor]:
        banks = [(file.array(torch.int32, BANK) / BIAS_ONE, layer(8, 32)) for _ in range(hidden_width // BANK)]
        biases, second = (torch.cat(parts, -1) for parts in zip(*banks, strict=True))
        return [biases, second, file.array(torch.int32, 32) / BIAS_ONE, file.array(torch.int16, 32) / OUTPUT_ONE]

    pieces = rows((int(buckets.max()) + 1) * ROWS_PER_BUCKET, width).view(-1, ROWS_PER_BUCKET, width)
    relations = rows(RELATION_ROWS, relation_width)
    first = torch.stack([layer(width // 4, hidden_width) for _ in range(HEADS)])
    heads = map(torch.stack, zip(*(head() for _ in range(HEADS)), strict=True))
    return Network(buckets, pieces, relations, first, *heads)


def write(network: Network, path: Path) -> None:
    def integers(numbers: Tensor, one: int, dtype: torch.dtype) -> bytes:
        return as_bytes((numbers * one).round().to(dtype))

    def rows(matrix: Tensor) -> bytes:
        return integers(matrix.reshape(-1, 32, 4).mT, ACTIVATION_ONE, torch.int8)

    def layer(weights: Tensor) -> bytes:
        return integers(weights.unflatten(1, (-1, 4)).transpose(0, 1), WEIGHT_ONE, torch.int8)

    parts = [rows(network.pieces), rows(network.relations), *map(layer, network.first)]
    for head in range(HEADS):
        banks = zip(network.first_biases[head].split(BANK), network.second[head].split(2 * BANK, 1), strict=True)
        for biases, second in banks:
            parts += [integers(biases, BIAS_ONE, torch.int32), layer(second)]
        parts.append(integers(network.second_biases[head], BIAS_ONE, torch.int32))
        parts.append(integers(network.output[head], OUTPUT_ONE, torch.int16))
    buckets, weights = as_bytes(network.buckets), b"".join(parts)
    (_, hidden_width, width), relation_width = network.first.shape, network.relations.shape[1]
    fields = (MAGIC, VERSION, width, buckets, zlib.crc32(buckets + weights), ALL_INPUTS, relation_width, hidden_width)
    draft = path.with_name(path.name + ".partial")
    draft.write_bytes(struct.pack("<8sII32sIIII", *fields) + weights)
    draft.replace(path)


def as_bytes(numbers: Tensor) -> bytes:
    return bytes(numbers.cpu().numpy().tobytes())
