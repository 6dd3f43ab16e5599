// Variants of a position, with a few men moved or traded. Processors cannot sample as fast as the GPU learns.

constexpr int CHANGES = 6, TRADE_ODDS = 4, OFF_THE_BOARD = 64;

// A linear congruential generator.
struct Random {
    u64 state;

    __device__ int below(u32 limit) {
        state = state * 6364136223846793005 + 1442695040888963407;
        return (state >> 32) * limit >> 32;
    }
};

__device__ inline Record moved(const Record &record, int from, int to) {
    Record after = {record.occupied ^ 1ull << from, 0, 0, record.label};
    if (to != OFF_THE_BOARD) after.occupied |= 1ull << to;
    int n = 0;
    for (u64 rest = after.occupied; rest; rest &= rest - 1, n++) {
        int square = __ffsll(rest) - 1;
        u64 piece = record.piece_on(square == to ? from : square);
        (n < 16 ? after.low_pieces : after.high_pieces) |= piece << n % 16 * 4;
    }
    return after;
}

// One man takes a short step in any direction, backwards too, or leaves the board with an opponent of his own role.
__device__ inline Record changed(const Record &record, Random &random) {
    for (int tries = 0; tries < 20; tries++) {
        int from = record.square(random.below(record.men())), piece = record.piece_on(from), role = piece / 2;
        if (role != KING && record.men() > 8 && random.below(TRADE_ODDS) == 0) {
            int other = record.square(random.below(record.men()));
            if (record.piece_on(other) == (piece ^ 1))
                return moved(moved(record, from, OFF_THE_BOARD), other, OFF_THE_BOARD);
        }
        int ranks = random.below(3) - 1, files = role == PAWN ? 0 : random.below(3) - 1;
        int stride = role == PAWN || role == KING ? 1 : 1 + random.below(2);
        if ((role == KNIGHT || role == BISHOP) && ranks * files == 0) continue;
        u32 rank = from / 8 + ranks * stride, file = from % 8 + files * (role == KNIGHT ? 3 - stride : stride);
        bool is_on_board = file < 8 && (role == PAWN ? rank - 1 < 6 : rank < 8);
        if (is_on_board && record.piece_on(rank * 8 + file) == NO_PIECE) return moved(record, from, rank * 8 + file);
    }
    return record;
}

// The men that are attacked and either undefended or worth more than the attacker. A check counts for more than all.
__device__ inline int hanging(const Record &record) {
    constexpr int WHITE_PIECES = 0x555;
    int count = 0, n = 0;
    for (u64 rest = record.occupied; rest; rest &= rest - 1, n++) {
        int piece = record.piece(n), role = piece / 2, all = attackers(record, __ffsll(rest) - 1);
        int defenders = all & WHITE_PIECES << piece % 2, enemies = all ^ defenders;
        int cheaper = (1 << 2 * (role == BISHOP ? KNIGHT : role)) - 1;
        if (enemies && role == KING) return 100;
        count += enemies && (!defenders || enemies & cheaper);
    }
    return count;
}

// A thread for each variant. The first of a record's `count` is the record itself.
extern "C" __global__ void vary(int threads, const Record *records, int count, Record *variants) {
    int thread = thread_number(), originals = threads / count, original = thread % originals, nth = thread / originals;
    if (thread >= threads) return;
    Record record = records[original];
    if (nth > 0) {
        Random random = {record.occupied * 31 + record.low_pieces + thread};
        int allowed = hanging(record);
        for (int n = 0; n < CHANGES; n++) {
            Record after = changed(record, random);
            if (hanging(after) <= allowed) record = after;
        }
    }
    variants[original * count + nth] = record;
}
