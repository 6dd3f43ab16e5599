"""Changes to a network before it is trained. None alters a score."""

from dataclasses import replace

import torch
from network import Network
from torch import Tensor


def grown(network: Network, relation_width: int, hidden_width: int) -> Network:
    """More neurons see the relations, and the first hidden layer has more neurons."""
    heads, neurons, width = network.first.shape
    added = hidden_width - neurons
    return replace(
        network,
        relations=padded(network.relations, relation_width),
        first=torch.cat([network.first, (torch.rand(heads, added, width) - 0.5) * 3 / width**0.5], 1),
        first_biases=padded(network.first_biases, hidden_width),
        second=padded(network.second, 2 * hidden_width),
    )


def padded(matrix: Tensor, length: int) -> Tensor:
    return torch.nn.functional.pad(matrix, (0, length - matrix.shape[-1]))


def grouped(network: Network, activations: Tensor) -> Network:
    """Products that are active together share a group of four, so that the engine can skip more groups."""
    related, products = network.relations.shape[1] // 2, network.pieces.shape[2] // 2
    is_active = (activations.view(-1, products) != 0).float()
    order = torch.cat([grouping(is_active[:, :related]), related + grouping(is_active[:, related:])])
    columns = torch.stack([2 * order, 2 * order + 1], 1).flatten()
    return replace(
        network,
        pieces=network.pieces[..., columns],
        relations=network.relations[:, columns[: 2 * related]],
        first=network.first[..., torch.cat([order, products + order])],
    )


def grouping(is_active: Tensor) -> Tensor:
    """The most active product that is left starts a group, and those that overlap the group most join it."""
    order = torch.zeros(is_active.shape[1], dtype=torch.int64)
    for place in range(len(order)):
        members = is_active[:, order[place - place % 4 : place]]
        overlaps = members.amax(1) @ is_active if place % 4 else is_active.sum(0)
        order[place] = overlaps.index_fill(0, order[:place], -1).argmax()
    return order
