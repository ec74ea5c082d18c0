// Matrix products of the network. A group holds TILE frames in local memory, and a team of
// work-items multiplies them by a panel of 16 columns of weights. Each member keeps ROWS frames by
// COLUMNS outputs in registers. Matrices are stored panel after panel (dsp/weights.cpp).

#define PANEL 16

#if HALF_PRECISION
// A team is a warp, and its registers are the fragments of NVIDIA's m16n8k16 instruction.
#define TEAM 32
#define ROWS (TILE / 4)
#define COLUMNS 2
typedef float2 Columns;
#define member_column() (WORKER % 32 / 4 * 2)
#define member_frame(row) ((row) / 2 * 8 + WORKER % 4 * 2 + (row) % 2)
typedef ushort Value;
#define store_columns(value, to) vstorea_half2(value, 0, (local half*)(to))
#define load_columns(from) vloada_half2(0, (local const half*)(from))
#define store_value(value, to) vstore_half(value, 0, (local half*)(to))
#else
#if COOPERATIVE
#define TEAM 4
typedef float4 Columns;
#else
#define TEAM 1
typedef float16 Columns;
#endif
#define ROWS TILE
#define COLUMNS (PANEL / TEAM)
#define member_column() (WORKER % TEAM * COLUMNS)
#define member_frame(row) (row)
typedef float Value;
#define store_columns(value, to) (*(local Columns*)(to) = (value))
#define load_columns(from) (*(local const Columns*)(from))
#define store_value(value, to) (*(to) = (value))
#endif

// Channels side by side, for the steps between the products.
#if COOPERATIVE
#define SPAN 2
typedef float2 Span;
#else
#define SPAN LANES
typedef Lanes Span;
#endif
#if HALF_PRECISION
#define store_span store_columns
#define load_span load_columns
#else
#define store_span(value, to) (*(local Span*)(to) = (value))
#define load_span(from) (*(local const Span*)(from))
#endif
#define global_span(from) (*(global const Span*)(from))
#define global_columns(from) (*(global const Columns*)(from))

// The distance between frames in local memory, which keeps a GPU's banks apart.
#define PADDING (HALF_PRECISION ? 16 : COOPERATIVE ? 4 : 0)
#define PADDED(width) ((width) + ((width) % 32 == 0 ? PADDING : 0))

#define FOR_EACH_PANEL(task, count) \
  _Pragma("nounroll") for (int task = WORKER / TEAM; task < (count); task += NETWORK_GROUP / TEAM)
#define FOR_EACH_ROW(row) UNROLL for (int row = 0; row < ROWS; ++row)

#if HALF_PRECISION
// Adds 16 inputs. `quarter` points to inputs 4 q to 4 q + 3 of frame 0, for the team's members q.
#if TENSOR_CORES
#define ACCUMULATE_16(sums, quarter, stride, weights)                          \
  {                                                                            \
    const int q = WORKER % 4;                                                  \
    const uint4 a = ((global const uint4*)(weights))[WORKER % 32];             \
    UNROLL for (int r = 0; r < ROWS; r += 2) {                                 \
      local const Value* b = (quarter) + (4 * r + WORKER % 32 / 4) * (stride); \
      multiply_fragments((sums) + r, a, *(local const uint2*)b);               \
    }                                                                          \
  }

INLINE void multiply_fragments(Columns* sums, uint4 a, uint2 b) {
  float c0 = sums[0].x, c1 = sums[1].x, c2 = sums[0].y, c3 = sums[1].y;
  __asm__ volatile(
      "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
      "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
      : "+f"(c0), "+f"(c1), "+f"(c2), "+f"(c3)
      : "r"(a.x), "r"(a.y), "r"(a.z), "r"(a.w), "r"(b.x), "r"(b.y));
  sums[0] = (float2)(c0, c2);
  sums[1] = (float2)(c1, c3);
}
#else
// The same sums from the same memory, for devices without the instruction.
#define ACCUMULATE_16(sums, quarter, stride, weights)                                     \
  _Pragma("nounroll") for (int q = 0; q < 4; ++q) {                                       \
    const float8 a = vload_half8(WORKER % 32 / 4 * 4 + q, (global const half*)(weights)); \
    FOR_EACH_ROW(r) {                                                                     \
      const float4 b =                                                                    \
          vload_half4(0, (local const half*)((quarter) + member_frame(r) * (stride)));    \
      (sums)[r] += a.s02 * b.x + a.s13 * b.y + a.s46 * b.z + a.s57 * b.w;                 \
    }                                                                                     \
  }
#endif

INLINE void accumulate(Columns* sums, local const Value* inputs, int stride, int depth,
                       global const Value* weights) {
  UNROLL for (int k = 0; k < depth; k += 16) {
    ACCUMULATE_16(sums, inputs + k + 4 * q, stride, weights + k * PANEL);
  }
}
#else
INLINE void accumulate_one(Columns* sums, local const Value* input, int stride,
                           global const Value* weights) {
  const Columns weight = global_columns(weights + member_column());
  FOR_EACH_ROW(row) sums[row] += input[row * stride] * weight;
}

// Adds `depth` inputs of each frame, a multiple of 4, times as many rows of a panel.
INLINE void accumulate(Columns* sums, local const Value* inputs, int stride, int depth,
                       global const Value* weights) {
  _Pragma("nounroll") for (int k = 0; k < depth; k += 4) {
    UNROLL for (int step = 0; step < 4; ++step) {
      accumulate_one(sums, inputs + k + step, stride, weights + (k + step) * PANEL);
    }
  }
}
#endif
