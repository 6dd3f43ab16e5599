// The student's first layer, forward and backward. A product's two factors lie side by side, and each thread takes
// groups of four products. A warp's 32 groups are a strip.

constexpr int STRIPS = WIDTH / 256, RELATION_STRIPS = RELATION_WIDTH / 256;

// Four sums of bytes. Adding whole words lets them carry into each other, which the odd bytes' own sums then undo.
struct ByteSums {
    u32 all = 0, odd = 0;

    __device__ void add(u32 word) { all += word, odd += word >> 8 & 0x00ff00ff; }

    // The four factors, as bytes.
    __device__ u32 clip(int offset) const {
        u32 even = all - (odd << 8);
        return clipped((even & 0xffff) - offset) | clipped((odd & 0xffff) - offset) << 8 |
               clipped((even >> 16) - offset) << 16 | clipped((odd >> 16) - offset) << 24;
    }
};

template <int COUNT>
__device__ inline void add_rows(ByteSums (*sums)[2], const uint2 *__restrict__ matrix, const u16 *rows, int count) {
#pragma unroll 4
    for (int n = 0; n < count; n++) {
#pragma unroll
        for (int strip = 0; strip < COUNT; strip++) {
            uint2 words = matrix[(rows[n] * COUNT + strip) * 32];
            sums[strip][0].add(words.x), sums[strip][1].add(words.y);
        }
    }
}

__device__ inline int byte_of(u32 word, int n) { return word >> 8 * n & 0xff; }
__device__ inline int product(u32 factors, int n) { return byte_of(factors, 2 * n) * byte_of(factors, 2 * n + 1) >> 7; }

// A warp for each view. The weights are bytes with 128 added.
extern "C" __global__ void forward(int threads, const uint2 *__restrict__ piece_weights,
                                   const uint2 *__restrict__ relation_weights, const u16 (*pieces)[32],
                                   const u16 (*relations)[MOST_RELATIONS], const int *piece_counts,
                                   const int *relation_counts, uint2 *factors, uint2 *activations) {
    int thread = thread_number(), view = thread / 32, lane = thread % 32;
    if (thread >= threads) return;
    int men = piece_counts[view / 2], related = min(relation_counts[view / 2], MOST_RELATIONS);
    ByteSums sums[STRIPS][2];
    add_rows<STRIPS>(sums, piece_weights + lane, pieces[view], men);
    add_rows<RELATION_STRIPS>(sums, relation_weights + lane, relations[view], related);
#pragma unroll
    for (int strip = 0; strip < STRIPS; strip++) {
        int offset = 128 * (men + (strip < RELATION_STRIPS ? related : 0));
        int group = (view * STRIPS + strip) * 32 + lane;
        u32 low = sums[strip][0].clip(offset), high = sums[strip][1].clip(offset);
        factors[group] = {low, high};
        activations[group] = {pack(product(low, 0), product(low, 1)), pack(product(high, 0), product(high, 1))};
    }
}

// Each factor's gradient is the other factor times the product's, unless it was clipped.
__device__ inline u32 through_product(float gradient, u32 factors, int n) {
    int a = byte_of(factors, 2 * n), b = byte_of(factors, 2 * n + 1);
    return pack(a > 0 && a < 127 ? gradient * b / 128 : 0, b > 0 && b < 127 ? gradient * a / 128 : 0);
}

// A thread for each group. The sparsity penalty flattens as a group grows, as in src/train/fit/backward.rs.
extern "C" __global__ void through_products(int threads, const uint2 *factors, const uint2 *of_products, float penalty,
                                            uint4 *of_sums) {
    int group = thread_number();
    if (group >= threads) return;
    uint2 own = factors[group], gradients = of_products[group];
    int activity = product(own.x, 0) + product(own.x, 1) + product(own.y, 0) + product(own.y, 1);
    float price = penalty / (1 + activity / 8.0f);
    of_sums[group] = {through_product(price + low_of(gradients.x), own.x, 0),
                      through_product(price + high_of(gradients.x), own.x, 1),
                      through_product(price + low_of(gradients.y), own.y, 0),
                      through_product(price + high_of(gradients.y), own.y, 1)};
}

// A row's gradient is gathered from the views that use it, which is far quicker than scattering into it. So the uses
// are sorted by row, within each PAGE of views: the gradients of one page fit the cache.
constexpr int VIEW_BITS = 18;

// A warp for each view. Called first without `uses`, to count them; then with the counts' running totals.
extern "C" __global__ void sort_uses(int threads, const u16 *lists, int list_length, const int *counts, int rows,
                                     int *tallies, u32 *uses) {
    int thread = thread_number(), view = thread / 32;
    if (thread >= threads) return;
    for (int n = thread % 32; n < min(counts[view / 2], list_length); n += 32) {
        u32 row = lists[view * list_length + n];
        int end = atomicAdd(&tallies[view / PAGE * rows + row], uses ? -1 : 1);
        if (uses) uses[end - 1] = row << VIEW_BITS | view;
    }
}

struct RowGradient {
    float4 low = {0, 0, 0, 0}, high = {0, 0, 0, 0};

    __device__ void add(uint4 words) {
        low.x += low_of(words.x), low.y += high_of(words.x), low.z += low_of(words.y), low.w += high_of(words.y);
        high.x += low_of(words.z), high.y += high_of(words.z), high.z += low_of(words.w), high.w += high_of(words.w);
    }

    __device__ void flush(float4 *total) {
        atomicAdd(total, low), atomicAdd(total + 1, high);
        *this = RowGradient();
    }
};

// A warp for each strip of each STRETCH of uses.
extern "C" __global__ void gather(int threads, const u32 *__restrict__ uses, const int *use_count, int strips,
                                  const uint4 *__restrict__ of_sums, float4 (*of_rows)[2]) {
    constexpr int AT_ONCE = 8;
    int thread = thread_number(), groups = strips * 32, group = thread % groups, first = thread / groups * STRETCH;
    int end = min(first + STRETCH, *use_count);
    if (thread >= threads || first >= end) return;
    RowGradient sum;
    u32 row = uses[first] >> VIEW_BITS;
    for (; first < end; first += AT_ONCE) {
        u32 next[AT_ONCE];
        uint4 words[AT_ONCE];
#pragma unroll
        for (int n = 0; n < AT_ONCE; n++) {
            next[n] = uses[min(first + n, end - 1)];
            words[n] = of_sums[next[n] % (1 << VIEW_BITS) * STRIPS * 32 + group];
        }
#pragma unroll
        for (int n = 0; n < AT_ONCE; n++) {
            if (next[n] >> VIEW_BITS != row) {
                sum.flush(of_rows[row * groups + group]);
                row = next[n] >> VIEW_BITS;
            }
            if (first + n < end) sum.add(words[n]);
        }
    }
    sum.flush(of_rows[row * groups + group]);
}
