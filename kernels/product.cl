// Matrix products of the network. A group holds TILE frames in local memory, and a team of
// work-items multiplies them by a panel of 16 columns of weights. Each member keeps ROWS frames by
// COLUMNS outputs in registers. Matrices are stored panel after panel (dsp/weights.cpp).
// Weights and inputs are `Value`s: floats, halves or 16-bit integers, as the build options say.

#define PANEL 16
// A panel of integers is followed by its columns' scales, in the room of two rows.
#define PANEL_SIZE(depth) (((depth) + 2 * INTEGERS) * PANEL)
// What an input of at most `bound` is multiplied by, so that an integer holds it.
#define INPUT_SCALE(bound) (INTEGERS ? 32000.0f / (bound) : 1.0f)

#if HALF_PRECISION
// A team is a warp, and its registers are the fragments of NVIDIA's m16n8k16 instruction.
#define TEAM 32
#define ROWS (TILE / 4)
#define COLUMNS 2
typedef float2 Columns;
#define member_column() (WORKER % 32 / 4 * 2)
#define member_frame(row) ((row) / 2 * 8 + WORKER % 4 * 2 + (row) % 2)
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
#endif

// Channels side by side, for the steps between the products.
#if COOPERATIVE
#define SPAN 2
typedef float2 Span;
#elif defined(__AVX512F__)
// Only here do a span's twelve pitch classes fit in the registers.
#define SPAN 16
typedef float16 Span;
#else
#define SPAN LANES
typedef Lanes Span;
#endif

// A `Partial` is a sum that waits in local memory for more terms.
#if HALF_PRECISION
typedef ushort Value;
typedef ushort Partial;
#define store_partial_columns(value, to) vstorea_half2(value, 0, (local half*)(to))
#define load_partial_columns(from) vloada_half2(0, (local const half*)(from))
#define store_partial_span store_partial_columns
#define load_partial_span load_partial_columns
#else
typedef float Partial;
#define store_partial_columns(value, to) (*(local Columns*)(to) = (value))
#define load_partial_columns(from) (*(local const Columns*)(from))
#define store_partial_span(value, to) (*(local Span*)(to) = (value))
#define load_partial_span(from) (*(local const Span*)(from))
#endif
#if INTEGERS
typedef short Value;
#define store_columns(value, to) (*(local short16*)(to) = convert_short16_sat_rte(value))
#if SPAN == 16
#define store_span store_columns
#else
#define store_span(value, to) (*(local short8*)(to) = convert_short8_sat_rte(value))
#endif
#else
#if !HALF_PRECISION
typedef float Value;
#endif
#define store_columns store_partial_columns
#define store_span store_partial_span
#endif
#define global_span(from) (*(global const Span*)(from))
#define global_columns(from) (*(global const Columns*)(from))

// The distance between frames in local memory, which keeps a GPU's banks apart.
#define PADDING (HALF_PRECISION ? 16 : COOPERATIVE ? 4 : 0)
#define PADDED(width) ((width) + ((width) % 32 == 0 ? PADDING : 0))

// With tensor cores the time goes on waiting for loads, which unrolled loops start together.
#if TENSOR_CORES
#define OVERLAP UNROLL
#else
#define OVERLAP _Pragma("nounroll")
#endif

#define TEAMS (NETWORK_GROUP / TEAM)
#define FOR_EACH_PANEL(task, count) \
  _Pragma("nounroll") for (int task = WORKER / TEAM; task < (count); task += TEAMS)
#define FOR_OVERLAPPING_PANELS(task, count)                                                \
  OVERLAP for (int round = 0, task = WORKER / TEAM; round < ((count) + TEAMS - 1) / TEAMS; \
               ++round, task += TEAMS) if ((round + 1) * TEAMS <= (count) || task < (count))
// Where a team always has the same panel, this lets the compiler keep its weights in registers.
#define PANEL_OF(task, panels) \
  (TEAMS % (panels) == 0 ? WORKER / TEAM % (panels) : (task) % (panels))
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
  __asm__(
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
#if INTEGERS
// A step takes two inputs, and each column's two weights lie side by side. No sum can overflow,
// because the magnitudes of a column's weights add up to less than 2 ^ 16.
#define STEP 2
typedef int16 Running;
typedef int __attribute__((may_alias, aligned(2))) Pair;
typedef int16 __attribute__((may_alias)) Pairs;

// Multiplies the 16-bit halves of each element, and adds the two products.
#define WITH_SHORTS(instruction, size, a, b)                                     \
  instruction(__builtin_astype(a, short __attribute__((vector_size(4 * size)))), \
              __builtin_astype(b, short __attribute__((vector_size(4 * size)))))
INLINE int16 pair_products(int16 a, int b) {
#if defined(__AVX512BW__)
  return WITH_SHORTS(__builtin_ia32_pmaddwd512, 16, a, (int16)b);
#elif defined(__AVX2__)
#define EIGHT(part) as_int8(WITH_SHORTS(__builtin_ia32_pmaddwd256, 8, part, (int8)b))
  return (int16)(EIGHT(a.lo), EIGHT(a.hi));
#elif defined(__SSE2__) || defined(__wasm_simd128__)
#ifdef __SSE2__
#define FOUR(part) as_int4(WITH_SHORTS(__builtin_ia32_pmaddwd128, 4, part, (int4)b))
#else
#define FOUR(part) as_int4(WITH_SHORTS(__builtin_wasm_dot_s_i32x4_i16x8, 4, part, (int4)b))
#endif
  return (int16)(FOUR(a.lo.lo), FOUR(a.lo.hi), FOUR(a.hi.lo), FOUR(a.hi.hi));
#else
  return (a << 16 >> 16) * (b << 16 >> 16) + (a >> 16) * (b >> 16);
#endif
}

INLINE void begin_sums(Running* running, const Columns* sums) {
  FOR_EACH_ROW(row) running[row] = 0;
}

INLINE void add_step(Running* running, local const Value* input, int stride,
                     global const Value* weights) {
  const int16 weight = *(global const Pairs*)weights;
  FOR_EACH_ROW(row) {
    local const Pair* pair = (local const Pair*)(input + row * stride);
#if defined(__AVX512VNNI__) && defined(BUILT_IN)
    // The compiler would spend another instruction on spreading the pair over the lanes.
    __asm__("vpdpwssd %2%{1to16%}, %1, %0" : "+v"(running[row]) : "v"(weight), "m"(*pair));
#else
    running[row] += pair_products(weight, *pair);
#endif
  }
}

INLINE void end_sums(const Running* running, Columns* sums, global const Value* past_weights) {
  const Columns scales = global_columns(past_weights);
  FOR_EACH_ROW(row) sums[row] += convert_float16(running[row]) * scales;
}
#else
#define STEP 1
typedef Columns Running;

INLINE void begin_sums(Running* running, const Columns* sums) {
  FOR_EACH_ROW(row) running[row] = sums[row];
}

INLINE void add_step(Running* running, local const Value* input, int stride,
                     global const Value* weights) {
  const Columns weight = global_columns(weights + member_column());
  FOR_EACH_ROW(row) running[row] += input[row * stride] * weight;
}

INLINE void end_sums(const Running* running, Columns* sums, global const Value* past_weights) {
  FOR_EACH_ROW(row) sums[row] = running[row];
}
#endif

// Adds `depth` inputs of each frame, a multiple of 4, times as many rows of a panel.
INLINE void accumulate(Columns* sums, local const Value* inputs, int stride, int depth,
                       global const Value* weights) {
  Running running[ROWS];
  begin_sums(running, sums);
  // With more than one step of integers in sight, the compiler adds them first, and spills.
  _Pragma("nounroll") for (int k = 0; k < depth; k += INTEGERS ? STEP : 4) {
    UNROLL for (int step = 0; step < (INTEGERS ? 1 : 4); ++step) {
      add_step(running, inputs + k + step, stride, weights + (k + step) * PANEL);
    }
  }
  end_sums(running, sums, weights + depth * PANEL);
}
#endif
