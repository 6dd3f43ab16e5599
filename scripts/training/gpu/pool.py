"""The latest labelled positions, in the GPU's memory."""

import queue
import threading
from io import BufferedIOBase

import torch
from kernels import Kernels
from teacher import Teacher
from torch import Tensor

RECORD_BYTES = 32
CHUNK = 1 << 17
# Lopsided positions have small slopes, so one is kept in place of several, and counts for all of them.
LOPSIDED = 1100
STANDS_FOR = 4


def labels_of(records: Tensor) -> Tensor:
    return records.view(torch.int16)[:, 12]


def weights_of(records: Tensor) -> Tensor:
    return torch.where(labels_of(records).abs() > LOPSIDED, float(STANDS_FOR), 1.0)


class Pool:
    def __init__(self, stream: BufferedIOBase, teacher: Teacher, capacity: int, variants: int) -> None:
        self.variants, self.kernels = variants, Kernels("variants.cu")
        self.teacher = teacher
        self.records = torch.empty(capacity, RECORD_BYTES // 8, dtype=torch.int64)
        self.added = 0
        # `None` marks the end of the stream.
        self.chunks: queue.Queue[bytearray | None] = queue.Queue(64)
        threading.Thread(target=self.read, args=[stream], daemon=True).start()

    def read(self, stream: BufferedIOBase) -> None:
        while stream.readinto(chunk := bytearray(CHUNK * RECORD_BYTES)) == len(chunk):
            self.chunks.put(chunk)
        self.chunks.put(None)

    def take_chunk(self) -> None:
        """Waits for the next records, labels them, and puts them in place of the oldest."""
        chunk = self.chunks.get()
        if chunk is None:
            raise SystemExit("the stream of positions has ended")
        originals = torch.frombuffer(chunk, dtype=torch.uint8).to(self.records.device)
        records = torch.empty(CHUNK * self.variants, RECORD_BYTES, dtype=torch.uint8)
        self.kernels.launch("vary", len(records), originals, self.variants, records)
        labels_of(records).copy_(self.teacher.label(records))
        kept = records.view(torch.int64)[torch.rand(len(records)) * weights_of(records) < 1]
        self.records[(self.added + torch.arange(len(kept))) % len(self.records)] = kept
        self.added += len(kept)

    def draw(self, count: int) -> Tensor:
        if not self.chunks.empty():
            self.take_chunk()
        # From a range of 32 bits, `randint` would favour the low numbers.
        return self.records[torch.randint(1 << 62, (count,)) % min(self.added, len(self.records))].view(torch.uint8)
