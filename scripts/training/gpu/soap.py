"""The optimiser: SOAP (Vyas et al., 2024), which is Adam in the eigenbases of the gradient's covariances."""

import torch
from torch import Tensor

MOMENTUM_DECAY = 0.9
VARIANCE_DECAY = 0.99
COVARIANCE_DECAY = 0.995
STEPS_PER_COVARIANCE = 4
STEPS_PER_BASIS = 2048
EARLY_BASES = (16, 128, 512)


class Soap:
    """Moves a matrix, or a stack of them. `axes` are those to rotate, of -2 and -1; with none this is Adam."""

    def __init__(self, weights: Tensor, axes: tuple[int, ...]) -> None:
        self.weights = weights
        self.momentum, self.variance = torch.zeros_like(weights), torch.zeros_like(weights)
        self.bases = {axis: torch.eye(weights.shape[axis]).repeat(*weights.shape[:-2], 1, 1) for axis in axes}
        self.covariances = {axis: torch.zeros_like(basis) for axis, basis in self.bases.items()}

    def step(self, gradient: Tensor, rate: Tensor, retained: Tensor) -> None:
        """The averages start too small, which the rate's warm-up covers."""
        self.gradient = gradient
        rotated = rotate(gradient, self.bases)
        self.momentum.lerp_(rotated, 1 - MOMENTUM_DECAY)
        self.variance.mul_(VARIANCE_DECAY).addcmul_(rotated, rotated, value=1 - VARIANCE_DECAY)
        direction = self.variance.add(1e-20).rsqrt_().mul_(self.momentum)
        direction = rotate(direction, {axis: basis.mT for axis, basis in self.bases.items()})
        self.weights.mul_(retained).addcmul_(direction, rate, value=-1)

    def adapt(self, steps: int) -> None:
        """The work that only some steps need, and a CUDA graph therefore cannot hold."""
        if steps % STEPS_PER_COVARIANCE == 0:
            for axis, covariance in self.covariances.items():
                rows = self.gradient.mT if axis == -1 else self.gradient
                covariance.mul_(COVARIANCE_DECAY).add_(rows @ rows.mT)
        if steps in EARLY_BASES or steps % STEPS_PER_BASIS == 0:
            turns = {}
            for axis, basis in self.bases.items():
                eigenvectors = torch.linalg.eigh(self.covariances[axis].double())[1].float()
                turns[axis] = basis.mT @ eigenvectors
                basis.copy_(eigenvectors)
            self.momentum.copy_(rotate(self.momentum, turns))
            self.variance.copy_(rotate(self.variance, {axis: turn.square() for axis, turn in turns.items()}))


def rotate(matrix: Tensor, bases: dict[int, Tensor]) -> Tensor:
    for axis, basis in bases.items():
        matrix = matrix @ basis if axis == -1 else basis.mT @ matrix
    return matrix
