// The teacher's first layer. Neighbouring records are alike, so each RUN of them is summed incrementally.

constexpr u16 REMOVED = 0x8000;
constexpr int GROUPS = WIDTH / 8;

// The rows that lead to one view of a record, from that of the record before or from an empty board.
struct Changes {
    u8 from_empty, count;
    u16 rows[32];
};

__device__ inline int row(int side, int king, int piece, int square) {
    int flip = side * 56 | (king % 8 < 4) * 7;
    king ^= flip;
    return (((7 - king / 8) * 4 + 7 - king % 8) * 11 + min(piece ^ side, 10)) * 64 + (square ^ flip);
}

// A thread for each view. It also sums the rows' direct shares of the score.
extern "C" __global__ void list_changes(int threads, const Record *records, const int (*shares)[8], Changes *all,
                                        int *material) {
    int view = thread_number(), side = view % 2;
    if (view >= threads) return;
    bool is_first = view / 2 % RUN == 0;
    Record now = records[view / 2], before = records[view / 2 - !is_first];
    int king = now.king(side), count = 0, total = 0;
    for (int square = 0; square < 64; square++) {
        int piece = now.piece_on(square), old = before.piece_on(square);
        if (piece != old) count += (piece != NO_PIECE) + (old != NO_PIECE);
        if (piece != NO_PIECE) total += shares[row(side, king, piece, square)][(now.men() - 1) / 4];
    }
    material[view] = total;

    Changes &changes = all[view];
    changes.from_empty = is_first || king != before.king(side) || count >= now.men();
    if (changes.from_empty) before.occupied = 0;
    count = 0;
    for (int square = 0; square < 64; square++) {
        int piece = now.piece_on(square), old = before.piece_on(square);
        if (piece != old && piece != NO_PIECE) changes.rows[count++] = row(side, king, piece, square);
        if (piece != old && old != NO_PIECE) changes.rows[count++] = row(side, king, old, square) | REMOVED;
    }
    changes.count = count;
}

// A word holds a product's two factors, as first + 65536 * second.
__device__ inline float product(int word) {
    int first = (short)word;
    return clipped(first) * clipped((word - first) >> 16) >> 7;
}

// A thread for each run, side and group of four products.
extern "C" __global__ void activate(int threads, const Changes *__restrict__ all, const int4 *__restrict__ weights,
                                    const int4 *__restrict__ biases, uint2 *__restrict__ activations) {
    int thread = thread_number(), group = thread % GROUPS, side = thread / GROUPS % 2, run = thread / GROUPS / 2;
    if (thread >= threads) return;
    int4 bias = biases[group], sums = bias;
    for (int view = 2 * RUN * run + side; view < 2 * RUN * (run + 1); view += 2) {
        const Changes &changes = all[view];
        if (changes.from_empty) sums = bias;
#pragma unroll 4
        for (int n = 0; n < changes.count; n++) {
            int row = changes.rows[n], sign = row & REMOVED ? -1 : 1;
            int4 words = weights[row % REMOVED * GROUPS + group];
            sums.x += sign * words.x, sums.y += sign * words.y, sums.z += sign * words.z, sums.w += sign * words.w;
        }
        activations[(u64)view * GROUPS + group] = {pack(product(sums.x), product(sums.y)),
                                                   pack(product(sums.z), product(sums.w))};
    }
}
