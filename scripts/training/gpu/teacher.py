"""Labels records with Stockfish 17.1's large network, to the same integers as src/train/teacher."""

from pathlib import Path

import torch
from kernels import Kernels
from reader import Reader
from torch import Tensor

SIGNATURE = [0x7AF32F20, 0x1C1020F2]
WIDTH = 3072
ROWS = 32 * 11 * 64
HEADS = 8
PERCENT = 88
RUN = 32
CHANGES_BYTES = 66


class Teacher:
    def __init__(self, path: Path) -> None:
        file = Reader(path)
        if [file.number(), file.number()] != SIGNATURE:
            raise SystemExit(f"{path}: not the large network of Stockfish 17.1")
        file.text(file.number() + 4)
        self.biases = pair_factors(unpack(file))
        self.weights = pair_factors(unpack(file))
        self.shares = unpack(file)
        heads = map(torch.cat, zip(*(read_head(file) for _ in range(HEADS)), strict=True))
        self.first_biases, first, self.second_biases, second, self.output_bias, self.output = heads
        self.first, self.second = first.bfloat16().T, second.float().T
        self.kernels = Kernels("teacher.cu", WIDTH=WIDTH, RUN=RUN)

    def label(self, records: Tensor) -> Tensor:
        """The scores, on Ferz's scale, of a multiple of RUN records."""
        count = len(records)
        changes = torch.empty(2 * count, CHANGES_BYTES, dtype=torch.uint8)
        material = torch.empty(count, 2, dtype=torch.int32)
        activations = torch.empty(count, WIDTH, dtype=torch.bfloat16)
        self.kernels.launch("list_changes", 2 * count, records, self.shares, changes, material)
        self.kernels.launch("activate", count // RUN * WIDTH // 4, changes, self.weights, self.biases, activations)

        men = (records[:, :8, None] >> torch.arange(8, dtype=torch.uint8) & 1).sum((1, 2))
        head, each = (men - 1) // 4, torch.arange(count)
        first = torch.mm(activations, self.first, out_dtype=torch.float32).view(count, HEADS, 16)[each, head]
        first = first.long() + self.first_biases[head]
        hidden = torch.cat([first[:, :15] ** 2 >> 19, first[:, :15] >> 6], 1).clamp(0, 127)
        second = (hidden.float() @ self.second).view(count, HEADS, 32)[each, head].long() + self.second_biases[head]
        score = ((second >> 6).clamp(0, 127) * self.output[head]).sum(1) + self.output_bias[head]
        score += divide(first[:, 15] * 9600, 8128) + divide(material[:, 0] - material[:, 1], 2)
        return divide(divide(score, 16) * PERCENT, 100).clamp(-32_000, 32_000)


def divide(numbers: Tensor, divisor: int) -> Tensor:
    return numbers.div(divisor, rounding_mode="trunc")


def unpack(file: Reader) -> Tensor:
    """A block of signed LEB128 numbers."""
    file.text(len("COMPRESSED_LEB128"))
    packed = file.array(torch.uint8, file.number())
    ends = (packed < 128).nonzero()[:, 0].int()
    lengths = ends.diff(prepend=torch.tensor([-1], dtype=torch.int32))
    numbers = (packed[ends].int() ^ 64) - 64
    for back in range(1, int(lengths.max())):
        numbers = torch.where(back < lengths, numbers * 128 + (packed[ends - back] & 127), numbers)
    return numbers


def pair_factors(numbers: Tensor) -> Tensor:
    first, second = numbers.view(-1, 2, WIDTH // 2).unbind(1)
    return first + 65536 * second


def read_head(file: Reader) -> list[Tensor]:
    file.number()
    return [
        file.array(torch.int32, 1, 16),
        file.array(torch.int8, 16, WIDTH),
        file.array(torch.int32, 1, 32),
        file.array(torch.int8, 32, 32)[:, :30],
        file.array(torch.int32, 1),
        file.array(torch.int8, 1, 32),
    ]
