"""Matrices in training, whose weights will be stored as bytes."""

import torch
from soap import Soap
from torch import Tensor


class ByteWeights:
    """With `families`, each row has a family's shared row added, so that what one learns helps the others."""

    def __init__(self, start: Tensor, one: int, axes: tuple[int, ...], families: Tensor | None = None) -> None:
        self.one, self.families, self.shape = one, families, start.shape
        rows = start.flatten(0, -2)
        if families is not None:
            means = torch.zeros(int(families.max()) + 1, rows.shape[1]).index_add_(0, families, rows)
            means /= families.bincount().clamp(min=1)[:, None]
            rows = torch.cat([rows - means[families], means])
        self.optimiser = Soap(rows.view(-1, *start.shape[1:]).clone(), axes)
        self.values = start.clone(memory_format=torch.contiguous_format)
        # Each weight settles when the settled share passes its turn.
        self.turns = torch.rand(start.shape)
        self.is_settled = torch.zeros(start.shape, dtype=torch.bool)

    def step(self, gradient: Tensor, rate: Tensor, retained: Tensor) -> None:
        gradient, rows = gradient.masked_fill(self.is_settled, 0).flatten(0, -2), self.optimiser.weights.flatten(0, -2)
        own, shared = rows[: len(gradient)], rows[len(gradient) :]
        if self.families is not None:
            gradient = torch.cat([gradient, torch.zeros_like(shared).index_add_(0, self.families, gradient)])
        self.optimiser.step(gradient.view(self.optimiser.weights.shape), rate, retained)

        limit = 127 / self.one
        if self.families is None:
            values = own.clamp_(-limit, limit)
        else:
            inherited = shared.clamp_(-limit, limit)[self.families]
            values = (own + inherited).clamp_(-limit, limit)
            torch.sub(values, inherited, out=own)
        torch.where(self.is_settled, self.values, values.view(self.shape), out=self.values)

    def settle(self, share: float) -> None:
        """That share of the weights keeps its rounded values from now on, and the others can make up for the error."""
        torch.lt(self.turns, share, out=self.is_settled)
        torch.where(self.is_settled, (self.values * self.one).round() / self.one, self.values, out=self.values)
