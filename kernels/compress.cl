// Compresses the pitch spectrum relative to the recent level, a frame a group.

#define LEVEL_FRAMES 16
#define LEVEL_FLOOR 2e-5f

// The level is taken from every `stride`-th frame, so a shorter hop sees the same stretch of time.
kernel GROUP_OF(FRAME_GROUP) void compress(Frames frames, global const FrameInfo* infos, int stride,
                                           global const float* restrict pitches,
                                           global float* restrict spectrum) {
  const uint frame = frames.first + get_group_id(0);
  const int count = min(INFO(frame).age / stride + 1, LEVEL_FRAMES);
  float power = 0;
  for (int back = 0; back < count; ++back) power += INFO(frame - back * stride).power;
  const float gain = 8 / (sqrt(power / count) + LEVEL_FLOOR);
  FOR_EACH(part, PITCH_ROW / LANES) {
    const Lanes value = load_lanes(ROW(pitches, frame, PITCH_ROW) + part * LANES);
    store_lanes(0.5f * logarithm(1 + gain * value), ROW(spectrum, frame, PITCH_ROW) + part * LANES);
  }
}
