// A position as `ferz-train` writes it. White is to move, and a piece is 2 * role + colour.

typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned int u32;
typedef unsigned long long u64;

enum Role { PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING };
constexpr int NO_PIECE = -1;

struct Record {
    u64 occupied, low_pieces, high_pieces, label;

    __device__ int men() const { return __popcll(occupied); }

    // The piece on the nth occupied square.
    __device__ int piece(int n) const { return (n < 16 ? low_pieces : high_pieces) >> n % 16 * 4 & 15; }

    __device__ int square(int n) const {
        u64 squares = occupied;
        while (n--) squares &= squares - 1;
        return __ffsll(squares) - 1;
    }

    __device__ int piece_on(int square) const {
        return occupied >> square & 1 ? piece(__popcll(occupied & ((1ull << square) - 1))) : NO_PIECE;
    }

    __device__ int king(int side) const {
        int n = 0;
        while (n < 31 && piece(n) != 2 * KING + side) n++;
        return square(n);
    }
};

__device__ inline int thread_number() { return blockIdx.x * blockDim.x + threadIdx.x; }

__device__ inline int clipped(int sum) { return min(max(sum, 0), 127); }

// Two bfloat16 numbers in one word.
__device__ inline u32 pack(float low, float high) {
    return (__float_as_uint(low) + 0x8000) >> 16 | ((__float_as_uint(high) + 0x8000) & 0xffff0000);
}
__device__ inline float low_of(u32 word) { return __uint_as_float(word << 16); }
__device__ inline float high_of(u32 word) { return __uint_as_float(word & 0xffff0000); }

// The pieces that attack a square, a bit for each.
__device__ inline u32 attackers(const Record &record, int square) {
    const int RAYS[8][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}};
    const int JUMPS[8][2] = {{1, 2}, {1, -2}, {-1, 2}, {-1, -2}, {2, 1}, {2, -1}, {-2, 1}, {-2, -1}};
    auto piece_at = [&](const int *step, int distance) {
        u32 rank = square / 8 + step[0] * distance, file = square % 8 + step[1] * distance;
        return rank < 8 && file < 8 ? record.piece_on(rank * 8 + file) : NO_PIECE;
    };
    u32 found = 0;
#pragma unroll
    for (int direction = 0; direction < 8; direction++) {
        int piece = piece_at(JUMPS[direction], 1);
        if (piece / 2 == KNIGHT) found |= 1 << piece;

        int distance = 0;
        do piece = piece_at(RAYS[direction], ++distance);
        while (piece == NO_PIECE && distance < 7);
        if (piece == NO_PIECE) continue;
        bool is_diagonal = direction >= 4, is_ahead = (RAYS[direction][0] < 0) == (piece % 2 == 0);
        int role = piece / 2;
        if (role == QUEEN || role == (is_diagonal ? BISHOP : ROOK) ||
            (distance == 1 && (role == KING || (role == PAWN && is_diagonal && is_ahead))))
            found |= 1 << piece;
    }
    return found;
}
