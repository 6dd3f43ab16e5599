"""The student's first layer: from records to activations, and from their gradients back to the rows."""

import torch
from kernels import Kernels
from network import ACTIVATION_ONE, RELATION_ROWS, ROWS_PER_BUCKET, THREAT_ROWS, Network
from torch import Tensor
from weights import ByteWeights

MOST_RELATIONS = 160
MOST_POSITIONS = 1 << 17
STRIP = 256
PAGE = 8192
STRETCH = 128
PAWNS = [pawn for pawn in range(128) if 8 <= pawn % 64 < 56]
PAIRS = [(a, b) for a in PAWNS for b in PAWNS if a < b and a % 64 != b % 64 and abs(a % 8 - b % 8) <= 1]


class FirstLayer:
    def __init__(self, start: Network) -> None:
        self.buckets, self.width, relation_width = start.buckets, start.pieces.shape[2], start.relations.shape[1]
        if self.width % STRIP or relation_width % STRIP:
            raise SystemExit(f"the widths must be multiples of {STRIP}")
        same_square = torch.arange(ROWS_PER_BUCKET).repeat(len(start.pieces))
        self.pieces = ByteWeights(start.pieces, ACTIVATION_ONE, (-2, -1), same_square)
        self.relations = ByteWeights(start.relations, ACTIVATION_ONE, (-1,), relation_families())

        a, b = torch.tensor(PAIRS).T
        self.pair_rows = torch.zeros(128, 128, dtype=torch.int16)
        self.pair_rows[a, b] = self.pair_rows[b, a] = torch.arange(len(PAIRS), dtype=torch.int16)
        self.inputs = Kernels("inputs.cu", MOST_RELATIONS=MOST_RELATIONS)
        sizes = {"WIDTH": self.width, "RELATION_WIDTH": relation_width, "MOST_RELATIONS": MOST_RELATIONS}
        self.kernels = Kernels("first_layer.cu", PAGE=PAGE, STRETCH=STRETCH, **sizes)

    def forward(self, records: Tensor) -> tuple[Tensor, Tensor]:
        """The activations, which are the engine's own integers, and each position's number of men."""
        count = len(records)
        self.lists = [torch.empty(2 * count, length, dtype=torch.int16) for length in (32, MOST_RELATIONS)]
        self.counts = torch.zeros(2, count, dtype=torch.int32)
        self.inputs.launch("list_rows", 32 * count, records, self.buckets, self.pair_rows, *self.lists, *self.counts)
        self.factors = torch.empty(count, 2, self.width, dtype=torch.uint8)
        activations = torch.empty(count, self.width, dtype=torch.bfloat16)
        weights = [(m.values * ACTIVATION_ONE).add_(128.5).to(torch.uint8) for m in (self.pieces, self.relations)]
        self.kernels.launch("forward", 64 * count, *weights, *self.lists, *self.counts, self.factors, activations)
        return activations, self.counts[0]

    def backward(self, of_activations: Tensor, penalty: float) -> list[Tensor]:
        """The gradients of the pieces' rows and of the relations', for the latest records."""
        of_sums = torch.empty(self.factors.shape, dtype=torch.bfloat16)
        price = penalty / ACTIVATION_ONE
        self.kernels.launch("through_products", of_sums.numel() // 8, self.factors, of_activations, price, of_sums)
        kinds = zip((self.pieces, self.relations), self.lists, self.counts, strict=True)
        return [self.gather(of_sums, matrix.shape, lists, counts) for matrix, lists, counts in kinds]

    def gather(self, of_sums: Tensor, shape: torch.Size, lists: Tensor, counts: Tensor) -> Tensor:
        (views, length), rows, strips = lists.shape, shape[:-1].numel(), shape[-1] // STRIP
        tallies = torch.zeros(-(-views // PAGE) * rows, dtype=torch.int32)
        self.kernels.launch("sort_uses", 32 * views, lists, length, counts, rows, tallies, None)
        ends = tallies.cumsum(0, dtype=torch.int32)
        use_count, uses = ends[-1:].clone(), torch.empty(lists.numel(), dtype=torch.int32)
        self.kernels.launch("sort_uses", 32 * views, lists, length, counts, rows, ends, uses)
        of_rows = torch.zeros(shape)
        self.kernels.launch("gather", -(-len(uses) // STRETCH) * strips * 32, uses, use_count, strips, of_sums, of_rows)
        return of_rows


def relation_families() -> Tensor:
    """As in src/train/fit/families.rs: a threat on any square, and a formation of two pawns anywhere."""

    def formation(pair: tuple[int, int]) -> int:
        rear, front = sorted(pair, key=lambda pawn: pawn % 64)
        ranks, files = front % 64 // 8 - rear % 64 // 8, abs(front % 8 - rear % 8)
        return ((ranks * 2 + files) * 2 + rear // 64) * 2 + front // 64

    families = [row // 64 for row in range(THREAT_ROWS)] + [THREAT_ROWS // 64 + formation(pair) for pair in PAIRS]
    assert len(families) == RELATION_ROWS
    return torch.tensor(families)
