"""The network in training. It follows src/eval/head.rs, with activations in the engine's units."""

import torch
from first_layer import FirstLayer
from network import ACTIVATION_ONE, BANK, HEADS, OUTPUT_ONE, SCORE_ONE, WEIGHT_ONE, Network
from pool import labels_of, weights_of
from soap import Soap
from torch import Tensor
from weights import ByteWeights

# The loss, as in src/train/fit/loss.rs.
SCALE = 500
WIDE_SCALE = 2000
WIDE_SHARE = 0.25


class Student:
    def __init__(self, start: Network) -> None:
        self.first_layer = FirstLayer(start)
        self.first = ByteWeights(start.first.flatten(0, 1), WEIGHT_ONE, (-2, -1))
        self.second = ByteWeights(start.second.flatten(0, 1), WEIGHT_ONE, (-2, -1))
        self.vectors = Soap(torch.cat([start.first_biases, start.second_biases, start.output], 1), ())
        self.vector_lengths = [start.first.shape[1], 32, 32]

    def network(self) -> Network:
        rows = self.first_layer
        first, second = (matrix.values.unflatten(0, (HEADS, -1)) for matrix in (self.first, self.second))
        first_biases, second_biases, output = self.vectors.weights.split(self.vector_lengths, 1)
        return Network(
            rows.buckets, rows.pieces.values, rows.relations.values, first, first_biases, second, second_biases, output
        )

    def forward(self, records: Tensor) -> Tensor:
        """The scores. Autograd sees only the small layers: it starts from `self.leaves`."""
        self.activations, men = self.first_layer.forward(records)
        self.heads = (men.long() - 1) // 4
        self.wide = self.first.values.bfloat16()
        sums = self.of_own_head(torch.mm(self.activations, self.wide.T, out_dtype=torch.float32))
        self.leaves = [leaf.detach().requires_grad_() for leaf in (sums, self.second.values, self.vectors.weights)]
        sums, second_weights, vectors = self.leaves

        is_head = (self.heads[:, None] == torch.arange(HEADS)).float()
        first_biases, second_biases, output = (is_head @ part for part in vectors.split(self.vector_lengths, 1))
        sums = sums.add(first_biases, alpha=ACTIVATION_ONE)
        first = floor_(sums.clamp(-127, 127)).unflatten(1, (-1, BANK))
        hidden = torch.cat([first.relu(), floor_(first.square() / ACTIVATION_ONE)], 2).flatten(1)
        second = self.of_own_head(hidden @ second_weights.T).add(second_biases, alpha=ACTIVATION_ONE)
        output.data.mul_(OUTPUT_ONE).round_().div_(OUTPUT_ONE)
        return (sums[:, 0] + (floor_(second.clamp(0, 127)) * output).sum(1)) * (SCORE_ONE / ACTIVATION_ONE)

    def of_own_head(self, sums: Tensor) -> Tensor:
        """All heads are computed, since that is one product of matrices."""
        by_head = sums.unflatten(1, (HEADS, -1))
        return by_head.gather(1, self.heads[:, None, None].expand(-1, 1, by_head.shape[2])).squeeze(1)

    def gradients(self, records: Tensor, penalty: float) -> tuple[Tensor, list[Tensor]]:
        """The loss, and the gradients of the pieces, the relations, the two hidden layers and the vectors."""
        scores, labels, weights = self.forward(records), labels_of(records), weights_of(records)
        error, slope = error_and_slope(scores.detach(), labels, SCALE)
        slope += WIDE_SHARE * SCALE / WIDE_SCALE * error_and_slope(scores.detach(), labels, WIDE_SCALE)[1]
        of_sums, of_second, of_vectors = torch.autograd.grad(scores, self.leaves, slope * weights / SCORE_ONE)

        spread = torch.zeros(len(records), HEADS, of_sums.shape[1], dtype=torch.bfloat16)
        own = self.heads[:, None, None].expand(-1, 1, of_sums.shape[1])
        spread = spread.scatter_(1, own, of_sums.bfloat16()[:, None]).flatten(1)
        of_first = torch.mm(spread.T, self.activations, out_dtype=torch.float32)
        of_rows = self.first_layer.backward(spread @ self.wide, penalty)
        return (error * weights).sum() / weights.sum(), [*of_rows, of_first, of_second, of_vectors]

    def active_groups(self) -> float:
        """How many groups of four activations the engine would not skip, in the latest records."""
        return float((self.activations.view(torch.int64) != 0).sum() / len(self.activations))


def floor_(numbers: Tensor) -> Tensor:
    """Rounds down behind autograd's back: the straight-through estimator."""
    numbers.data.floor_()
    return numbers


def error_and_slope(scores: Tensor, labels: Tensor, scale: int) -> tuple[Tensor, Tensor]:
    got = torch.sigmoid(scores / scale)
    miss = got - torch.sigmoid(labels / scale)
    return miss.square(), miss * got * (1 - got)
