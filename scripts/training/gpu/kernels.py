"""Compiles the CUDA files beside this one, and launches their kernels on PyTorch's tensors."""

from pathlib import Path

import cupy
import numpy
import torch
from torch import Tensor

BLOCK = 128


class Kernels:
    def __init__(self, file: str, **constants: int) -> None:
        source = "".join(Path(__file__).with_name(name).read_text() for name in ("record.cuh", file))
        options = ("-std=c++17", *(f"-D{name}={value}" for name, value in constants.items()))
        self.module = cupy.RawModule(code=source, options=options)

    def launch(self, name: str, threads: int, *arguments: Tensor | float | None) -> None:
        values = tuple(map(as_c_value, (threads, *arguments)))
        with cupy.cuda.ExternalStream(torch.cuda.current_stream().cuda_stream):
            self.module.get_function(name)((-(-threads // BLOCK),), (BLOCK,), values)


def as_c_value(argument: Tensor | float | None) -> numpy.generic:
    if isinstance(argument, int):
        return numpy.int32(argument)
    if isinstance(argument, float):
        return numpy.float32(argument)
    return numpy.uint64(0 if argument is None else argument.data_ptr())
