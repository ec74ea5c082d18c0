// One layer of the beat network: ReLU, then a dilated convolution over time, which is added to
// `skip` if the layer is residual. Frames outside the signal are 0. `skip` may be `output`.

#define BEAT_FRAMES 24
// The most values that one output reads: taps times inputs.
#define BEAT_DEPTH 144

#if COOPERATIVE
#define BEAT_WIDTH 4
#define BEAT_ROWS 2
typedef float4 BeatColumns;
#else
#define BEAT_WIDTH 16
#define BEAT_ROWS TILE
typedef float16 BeatColumns;
#endif

// Inputs are a multiple of 4, and outputs of 16.
typedef struct {
  short inputs;
  short outputs;
  short taps;
  short dilation;
  short residual;
} BeatLayer;

// `weights` holds a row of outputs for each tap and input, and then the row of biases.
kernel GROUP_OF(FRAME_GROUP) void beat_layer(BeatLayer layer, int frames,
                                             global const float* restrict weights,
                                             global const float* restrict input,
                                             global const float* skip, global float* output) {
  local float seen[BEAT_FRAMES][BEAT_DEPTH] ALIGNED;
  const int first = get_group_id(0) * BEAT_FRAMES;
  const int depth = layer.taps * layer.inputs, panels = layer.outputs / BEAT_WIDTH;

  for (int tap = 0; tap < layer.taps; ++tap) {
    FOR_EACH(row, BEAT_FRAMES) {
      const int frame = first + row + (tap - layer.taps / 2) * layer.dilation;
      const bool inside = frame >= 0 && frame < frames;
      global const float* from = input + (inside ? frame : 0) * layer.inputs;
      local float* to = seen[row] + tap * layer.inputs;
      for (int in = 0; in < layer.inputs; in += 4) {
        const float4 value = inside ? *(global const float4*)(from + in) : (float4)0;
        *(local float4*)(to + in) = AT_LEAST(value, (float4)0);
      }
    }
  }
  SYNCHRONISE();

  FOR_EACH(task, BEAT_FRAMES / BEAT_ROWS * panels) {
    const int top = task / panels * BEAT_ROWS, panel = task % panels;
    global const BeatColumns* column = (global const BeatColumns*)weights + panel;
    BeatColumns sums[BEAT_ROWS];
    UNROLL for (int row = 0; row < BEAT_ROWS; ++row) sums[row] = column[depth * panels];
    _Pragma("nounroll") for (int in = 0; in < depth; ++in) {
      const BeatColumns weight = column[in * panels];
      UNROLL for (int row = 0; row < BEAT_ROWS; ++row) sums[row] += seen[top + row][in] * weight;
    }
    UNROLL for (int row = 0; row < BEAT_ROWS; ++row) {
      const int frame = first + top + row, at = frame * panels + panel;
      if (frame >= frames) continue;
      if (layer.residual) sums[row] += ((global const BeatColumns*)skip)[at];
      ((global BeatColumns*)output)[at] = sums[row];
    }
  }
}
