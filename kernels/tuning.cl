// The tuning of each frame, from the peaks of the bass band, whose long window leaves little of
// drums and vibrato. A semitone is one turn of a circle, so that -50 and +50 cents meet.

// From 130 Hz, where a peak is first placed to a few cents, to the top of the band.
#define FIRST_PEAK_BIN 48
#define PEAK_BINS 384
// A frame at the level of 16-bit dither has next to no vote.
#define VOTE_FLOOR 2.0f
// A standing vote for A440, which wins until there is music.
#define PRIOR_VOTE 0.02f
// Estimates further out than this stay on the side that they came from.
#define UNAMBIGUOUS_CENTS 43
// Votes before and after a moment are of two songs if their sums are this much longer apart than
// together. The later song must have lasted NEW_SONG_VOTES, which is 9 s.
#define NEW_SONG_GAIN 0.4f
#define NEW_SONG_VOTES 48
// The moments that are tried are this many votes apart.
#define SPLIT_VOTES 4
// An estimate that moves this far in one frame is that of a new song.
#define JUMP_CENTS 12

// sin(2 pi x) for x from -0.5 to 0.5, within 0.002.
INLINE Lanes sine_of_turn(Lanes x) {
  const Lanes parabola = 8 * x - 16 * x * fabs(x);
  return parabola * (0.775f + 0.225f * fabs(parabola));
}

// The distance from the nearest whole number, for x from 0 to 255.
INLINE Lanes nearest_turn(Lanes x) {
  return x - convert_lanes(lanes_bits(x + 256.5f) >> 15 & 0xff);
}

// A frame a group. Only every `stride`-th frame of a clip votes: the windows overlap.
kernel GROUP_OF(FRAME_GROUP) void tuning_votes(Frames frames, global FrameInfo* infos, int stride,
                                               global const Place* restrict places,
                                               global const float* restrict bass) {
  local float parts[3][FRAME_GROUP];
  const uint frame = frames.first + get_group_id(0);
  const int age = places[get_group_id(0)].age;
  if (WORKER == 0) INFO(frame).age = age;
  if (age % stride != 0) return;
  Lanes cosines = 0, sines = 0, total = 0;
  FOR_EACH(part, PEAK_BINS / LANES) {
    const int bin = FIRST_PEAK_BIN + part * LANES;
    global const float* at = ROW(bass, frame, FFT_BINS) + bin;
    const Lanes below = load_lanes(at - 1), peak = load_lanes(at), above = load_lanes(at + 1);
    // Exact for a steady sinusoid under a Hann window.
    const Lanes shift = 2 * (above - below) / (below + 2 * peak + above + 1e-20f);
    const Lanes hertz = (bin + LANE_NUMBERS + shift) * ((float)RATE / 4 / FFT_SIZE);
    const Lanes angle = nearest_turn(logarithm(hertz * (1 / 27.5f)) * (12 / M_LN2_F));
    // A steady partial stands clear of the bins just outside its main lobe.
    const Lanes clearance = peak - load_lanes(at - 3) - load_lanes(at + 3);
    const Lanes weight =
        peak > below && peak >= above ? sqrt(AT_LEAST(clearance, (Lanes)0)) : (Lanes)0;
    cosines += weight * sine_of_turn(0.25f - fabs(angle));
    sines += weight * sine_of_turn(angle);
    total += sqrt(peak);
  }
  const float2 vote =
      (float2)(sum_group(sum_lanes(cosines), parts[0]), sum_group(sum_lanes(sines), parts[1]));
  const float scale = 1 / (sum_group(sum_lanes(total), parts[2]) + VOTE_FLOOR);
  if (WORKER == 0) INFO(frame).vote = vote * scale;
}

INLINE float size_of(float2 votes) { return sqrt(votes.x * votes.x + votes.y * votes.y); }
#define FADED_VOTE(at) INFO(frame + (at)).vote*(1 + min(at, 0) * fade)

// A frame a work-item: the circular mean of the votes, which fade over `memory` frames. If they
// fall into two songs, only those of the frame's own song count.
kernel GROUP_OF(FRAME_GROUP) void tuning_mean(Frames frames, global FrameInfo* infos, int stride,
                                              int memory, int look_ahead) {
  if ((int)get_global_id(0) >= frames.count) return;
  const uint frame = frames.first + get_global_id(0);
  const int age = INFO(frame).age;
  const float fade = 1.0f / memory;
  const int oldest = -min(age, memory);
  const int present = -(age % stride);
  int newest = present + (look_ahead - present) / stride * stride;
  while (newest > present && !same_clip(frames, infos, frame, newest)) newest -= stride;
  float2 all = (float2)(PRIOR_VOTE, 0);
  for (int at = newest; at >= oldest; at -= stride) all += FADED_VOTE(at);

  float2 own = all, later = 0;
  float longest = size_of(all) + NEW_SONG_GAIN;
  for (int votes = SPLIT_VOTES, at = newest - (votes - 1) * stride; at > oldest;
       votes += SPLIT_VOTES, at -= SPLIT_VOTES * stride) {
    UNROLL for (int vote = SPLIT_VOTES - 1; vote >= 0; --vote) later +=
        FADED_VOTE(at + vote * stride);
    if (at <= 0 && votes < NEW_SONG_VOTES) continue;
    const float apart = size_of(later) + size_of(all - later);
    if (apart > longest) {
      longest = apart;
      own = at > 0 ? all - later : later;
    }
  }
  INFO(frame).estimate = atan2(own.y, own.x) * (50 / M_PI_F);
}

INLINE bool starts_song(Frames frames, global const FrameInfo* infos, uint frame) {
  if (INFO(frame).age == 0) return true;
  const float moved = fabs(INFO(frame).estimate - INFO(frame - 1).estimate);
  return moved > JUMP_CENTS && moved < 100 - JUMP_CENTS;
}

// A frame a work-item. Near 50 cents the estimate keeps the side of A440 that it last clearly had,
// so that a song does not jump by a semitone. A number in `fixed_cents` overrides it.
kernel GROUP_OF(FRAME_GROUP) void tuning_hold(Frames frames, global FrameInfo* infos,
                                              float fixed_cents) {
  const int index = get_global_id(0);
  if (index >= frames.count) return;
  int clear = index;
  while (clear >= 0 && !starts_song(frames, infos, frames.first + clear) &&
         fabs(INFO(frames.first + clear).estimate) > UNAMBIGUOUS_CENTS) {
    --clear;
  }
  const float side = clear < 0 ? INFO(frames.first - 1).cents : INFO(frames.first + clear).estimate;
  float cents = INFO(frames.first + index).estimate;
  if ((cents < 0) != (side < 0)) cents += side < 0 ? -100 : 100;
  INFO(frames.first + index).cents = isnan(fixed_cents) ? cents : fixed_cents;
}
