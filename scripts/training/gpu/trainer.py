"""Steps of the optimiser, as one CUDA graph: Python launches kernels more slowly than they run."""

import torch
from first_layer import MOST_POSITIONS as BATCH
from pool import Pool
from student import Student
from torch import Tensor

STEPS_PER_SETTLING = 16


class Trainer:
    def __init__(self, student: Student, pool: Pool, pace: float, decay: float, penalty: float) -> None:
        """The later layers learn at `pace` times the first layer's rate."""
        self.student, self.pool, self.pace, self.decay, self.penalty = student, pool, pace, decay, penalty
        self.matrices = [student.first_layer.pieces, student.first_layer.relations, student.first, student.second]
        self.batch, self.rate, self.steps = pool.draw(BATCH), torch.zeros(()), 0
        # Libraries load what they need on the first call, which they cannot do inside a graph.
        self.descend()
        self.graph = torch.cuda.CUDAGraph()
        with torch.cuda.graph(self.graph):
            self.loss = self.descend()

    def descend(self) -> Tensor:
        loss, gradients = self.student.gradients(self.batch, self.penalty)
        rates, retained = [self.rate] * 2 + [self.rate * self.pace] * 2, 1 - self.rate * self.decay
        for matrix, gradient, rate in zip(self.matrices, gradients[:-1], rates, strict=True):
            matrix.step(gradient, rate, retained)
        self.student.vectors.step(gradients[-1], rates[-1], retained)
        return loss

    def learn(self, rate: float, settled_share: float) -> Tensor:
        """Takes one step, and returns the loss before it."""
        self.batch.copy_(self.pool.draw(BATCH))
        self.rate.fill_(rate)
        self.graph.replay()
        self.steps += 1
        for matrix in self.matrices:
            matrix.optimiser.adapt(self.steps)
            if settled_share > 0 and self.steps % STEPS_PER_SETTLING == 0:
                matrix.settle(settled_share)
        return self.loss.clone()
