// Low-passes the samples and keeps every fourth: the bass band's signal.
// Output j starts at sample 4 j. DECIMATION_TAPS is a multiple of 8.

// Outputs that a group makes.
#define DECIMATION_TILE 1024

#if COOPERATIVE
#define DOT_WIDTH 4
#define load_dot(address) (*(global const float4*)(address))
typedef float4 Dot;
INLINE float sum_dot(Dot x) { return (x.x + x.z) + (x.y + x.w); }
#else
#define DOT_WIDTH LANES
#define load_dot load_lanes
typedef Lanes Dot;
#define sum_dot sum_lanes
#endif

kernel GROUP_OF(FRAME_GROUP) void decimate(int count, global const float* restrict samples,
                                           global const float* restrict filter,
                                           global float* restrict decimated) {
  const int first = get_group_id(0) * DECIMATION_TILE;
  Dot taps[DECIMATION_TAPS / DOT_WIDTH];
  UNROLL for (int part = 0; part < DECIMATION_TAPS / DOT_WIDTH; ++part) {
    taps[part] = load_dot(filter + part * DOT_WIDTH);
  }
  const int outputs = min(count - first, DECIMATION_TILE);
  FOR_EACH(index, outputs) {
    global const float* from = samples + 4 * (size_t)(first + index);
    Dot sum = 0;
    UNROLL for (int part = 0; part < DECIMATION_TAPS / DOT_WIDTH; ++part) {
      sum += taps[part] * load_dot(from + part * DOT_WIDTH);
    }
    decimated[first + index] = sum_dot(sum);
  }
}
