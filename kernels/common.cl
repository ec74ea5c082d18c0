// What every stage shares. Each kernel is written once, as loops that a work-group divides among
// its work-items. With COOPERATIVE off, a group is one work-item with wide vectors and no barriers,
// which suits a CPU. A frame's arithmetic never depends on its place in a launch.

#define INLINE static inline __attribute__((always_inline))
#define ALIGNED __attribute__((aligned(64)))
#define UNROLL _Pragma("unroll")
#ifndef GROUP_OF
#define GROUP_OF(size) __attribute__((reqd_work_group_size(size, 1, 1)))
#endif

// As in dsp/model.hpp. The shapes that the weights set come before this file (cmake/shapes.cmake).
#define RATE 11025
#define BASS_FIRST 24
#define BASS_NOTES 62
#define TREBLE_FIRST 60
#define TREBLE_NOTES 48
#define CHROMA_FIRST 24
#define CHROMA_NOTES 72

#if COOPERATIVE
#define FOR_EACH(index, count) \
  for (int index = get_local_id(0); index < (count); index += get_local_size(0))
#define SYNCHRONISE() barrier(CLK_LOCAL_MEM_FENCE)
#define WORKER ((int)get_local_id(0))

#define LANES 1
typedef float Lanes;
#define LANE_NUMBERS 0.0f
#define load_lanes(address) (*(address))
#define store_lanes(value, address) (*(address) = (value))
#define lanes_bits as_int
#define lanes_from_bits as_float
#define convert_lanes convert_float
INLINE float sum_lanes(Lanes x) { return x; }
#else
#pragma clang diagnostic ignored "-Wpsabi"
#define FOR_EACH(index, count) _Pragma("nounroll") for (int index = 0; index < (count); ++index)
#define SYNCHRONISE()
#define WORKER 0

#define LANES 8
typedef float8 Lanes;
#define LANE_NUMBERS (float8)(0, 1, 2, 3, 4, 5, 6, 7)
#define load_lanes(address) vload8(0, address)
#define store_lanes(value, address) vstore8(value, 0, address)
#define lanes_bits as_int8
#define lanes_from_bits as_float8
#define convert_lanes convert_float8
INLINE float sum_lanes(Lanes x) {
  const float4 halves = x.lo + x.hi;
  const float2 quarters = halves.lo + halves.hi;
  return quarters.x + quarters.y;
}
#endif

// Unlike fmax, which must pass over NaN, this is one instruction.
#define AT_LEAST(x, floor) ((x) > (floor) ? (x) : (floor))

// The frames of one launch. Clips follow each other on one tape of frames, and each stage writes
// into a ring whose size is a power of two, so a frame's number may wrap.
typedef struct {
  uint first;
  int count;
  // Just past the newest frame on the tape.
  uint end;
  uint row_mask;
  uint info_mask;
} Frames;

// Where a frame stands in the uploaded samples, and how many frames of its clip precede it.
typedef struct {
  int position;
  int age;
} Place;

// The single values of a frame, which are kept for longer than its rows.
typedef struct {
  float2 vote;
  int age;
  float estimate;
  float cents;
  float power;
} FrameInfo;

#define INFO(frame) infos[(frame)&frames.info_mask]
#define ROW(ring, frame, size) ((ring) + (size_t)((frame)&frames.row_mask) * (size))

// Whether the frame `distance` after `frame` belongs to the same clip.
INLINE bool same_clip(Frames frames, global const FrameInfo* infos, uint frame, int distance) {
  const int age = INFO(frame).age + distance;
  if (distance <= 0) return age >= 0;
  return distance < (int)(frames.end - frame) && INFO(frame + distance).age == age;
}

// The sum over a group of FRAME_GROUP work-items, for all of them.
INLINE float sum_group(float value, local float* parts) {
  parts[WORKER] = value;
  SYNCHRONISE();
  float sum = 0;
  for (int worker = 0; worker < FRAME_GROUP; ++worker) sum += parts[worker];
  return sum;
}

// The natural logarithm of a positive normal number, within 1e-6, at a fraction of PoCL's cost.
INLINE Lanes logarithm(Lanes x) {
  const int root_half_bits = 0x3f3504f3;
  const Lanes exponent = convert_lanes((lanes_bits(x) - root_half_bits) >> 23);
  const Lanes mantissa =
      lanes_from_bits(((lanes_bits(x) - root_half_bits) & 0x7fffff) + root_half_bits);
  const Lanes s = (mantissa - 1) / (mantissa + 1), square = s * s;
  return exponent * M_LN2_F + s * (2 + square * (2.0f / 3 + square * (0.4f + square * 2 / 7)));
}
