// The rows that a position selects, as src/eval/features.rs numbers them.

constexpr int THREAT_ROWS = 7680;

// A thread for each of 32 men. `relation_counts` starts at zero.
extern "C" __global__ void list_rows(int threads, const Record *records, const u8 *buckets, const u16 (*pairs)[128],
                                     u16 (*pieces)[32], u16 (*relations)[MOST_RELATIONS], int *piece_counts,
                                     int *relation_counts) {
    int thread = thread_number(), position = thread / 32, man = thread % 32;
    if (thread >= threads) return;
    Record record = records[position];
    if (man >= record.men()) return;
    if (man == 0) piece_counts[position] = record.men();
    int piece = record.piece(man), square = record.square(man), flips[2] = {};
    auto seen = [&](int side, int piece, int square) { return (piece ^ side) * 64 + (square ^ flips[side]); };
    for (int side = 0; side < 2; side++) {
        int king = record.king(side);
        flips[side] = side * 56 | (king % 8 >= 4) * 7;
        king ^= flips[side];
        pieces[2 * position + side][man] = buckets[king / 8 * 4 + king % 8] * 768 + seen(side, piece, square);
    }

    u32 threats = piece / 2 == KING ? 0 : attackers(record, square);
    u64 partners = 0;
    if (piece / 2 == PAWN) {
        threats &= ~3;
        u64 files = 0x0101010101010101 * (7 << square % 8 >> 1 & 0xff);
        for (u64 rest = record.occupied & files & ((1ull << square) - 1); rest; rest &= rest - 1)
            if (record.piece_on(__ffsll(rest) - 1) / 2 == PAWN) partners |= rest & -rest;
    }
    int slot = atomicAdd(&relation_counts[position], __popcll(threats) + __popcll(partners));
    for (; threats && slot < MOST_RELATIONS; threats &= threats - 1, slot++) {
        int attacker = __ffsll(threats) - 1;
        int kind = (attacker / 2 * 5 + piece / 2) * 4 + attacker % 2 * 2 + piece % 2;
        for (int side = 0; side < 2; side++)
            relations[2 * position + side][slot] = (kind ^ side * 3) * 64 + (square ^ flips[side]);
    }
    for (; partners && slot < MOST_RELATIONS; partners &= partners - 1, slot++) {
        int other = __ffsll(partners) - 1;
        for (int side = 0; side < 2; side++)
            relations[2 * position + side][slot] =
                THREAT_ROWS + pairs[seen(side, piece, square)][seen(side, record.piece_on(other), other)];
    }
}
