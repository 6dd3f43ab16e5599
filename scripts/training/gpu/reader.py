"""Reads the arrays of a binary file, one after another."""

import math
from pathlib import Path

import torch
from torch import Tensor


class Reader:
    def __init__(self, path: Path) -> None:
        self.rest = torch.frombuffer(bytearray(path.read_bytes()), dtype=torch.uint8).to(torch.get_default_device())

    def array(self, dtype: torch.dtype, *shape: int) -> Tensor:
        length = math.prod(shape) * dtype.itemsize
        taken, self.rest = self.rest[:length], self.rest[length:]
        return taken.clone().view(dtype).view(shape)

    def number(self) -> int:
        return int(self.array(torch.int32, 1))

    def text(self, length: int) -> bytes:
        return bytes(self.array(torch.uint8, length).tolist())
