// The pitch spectrum, a frame a group: triangular filters a third of a semitone apart, moved by
// the frame's tuning, and the mean square of their outputs.

#define BASS_PITCHES (3 * BASS_NOTES)
#define PITCHES (3 * (BASS_NOTES + TREBLE_NOTES))
#define PITCH_ROW ((PITCHES + 15) / 16 * 16)
// 2 ^ (1 / 36) - 1
#define PITCH_STEP 0.019440644f

// `centres` are in FFT bins, at A440.
kernel GROUP_OF(FRAME_GROUP) void pitch(Frames frames, global FrameInfo* infos,
                                        global const float* restrict centres,
                                        global const float* restrict bass,
                                        global const float* restrict treble,
                                        global float* restrict pitches) {
  local float parts[FRAME_GROUP];
  const uint frame = frames.first + get_group_id(0);
  const float ratio = exp2(INFO(frame).cents / 1200);
  global float* row = ROW(pitches, frame, PITCH_ROW);
  float squares = 0;
  FOR_EACH(index, PITCHES) {
    global const float* magnitudes = ROW(index < BASS_PITCHES ? bass : treble, frame, FFT_BINS);
    const float centre = centres[index] * ratio;
    const float half_width = AT_LEAST(centre * PITCH_STEP, 1.0f), slope = 1 / half_width;
    const int last = min((int)(centre + half_width), FFT_BINS - LANES);
    Lanes sum = 0;
    _Pragma("nounroll") for (int bin = (int)(centre - half_width) + 1; bin <= last; bin += LANES) {
      const Lanes weight = 1 - fabs(bin - centre + LANE_NUMBERS) * slope;
      sum += AT_LEAST(weight, (Lanes)0) * load_lanes(magnitudes + bin);
    }
    const float value = sum_lanes(sum);
    row[index] = value;
    squares += value * value;
  }
  FOR_EACH(index, PITCH_ROW - PITCHES) row[PITCHES + index] = 0;
  const float power = sum_group(squares, parts) / PITCHES;
  if (WORKER == 0) INFO(frame).power = power;
}
