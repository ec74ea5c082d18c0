// Onset strengths, a frame a group: for four windows 256 samples apart, the rise in the square root
// of each bin's magnitude since the window before, summed over bands. Two windows share a
// transform.

#define ONSET_HOP 256
#define ONSET_BINS 256
#define ONSET_BANDS 8
#define ONSETS_PER_FRAME 4

static constant int kBandStarts[ONSET_BANDS + 1] = {0, 4, 8, 16, 32, 64, 128, 192, ONSET_BINS};

kernel GROUP_OF(FRAME_GROUP) void onsets(global const Place* restrict places,
                                         global const float* restrict samples,
                                         global const float* restrict turns,
                                         global float* restrict strengths) {
  local float rows[2 * FFT_PLANE] ALIGNED, transposed[2 * FFT_PLANE] ALIGNED;
  // Row 2 belongs to the window that is centred on the frame.
  local float roots[ONSETS_PER_FRAME + 2][ONSET_BINS] ALIGNED;
  const Place place = places[get_group_id(0)];

  _Pragma("nounroll") for (int row = 0; row < ONSETS_PER_FRAME + 2; row += 2) {
    global const float* signal = samples + place.position + (row - 3) * ONSET_HOP;
    FOR_EACH(part, 64 / LANES) {
      Complex in[8];
      UNROLL for (int n = 0; n < 8; ++n) {
        const int at = 64 * n + part * LANES;
        const Lanes hann = load_lanes(turns + 3 * FFT_SIZE + at);
        in[n] =
            (Complex)(hann * load_lanes(signal + at), hann * load_lanes(signal + ONSET_HOP + at));
      }
      first_pass(in, part * LANES, turns, rows);
    }
    later_passes(turns, rows, transposed);
    const float heard = row == 0 && place.age == 0 ? 0 : 1;
    FOR_EACH(part, ONSET_BINS / LANES) {
      Complex earlier, later;
      separate(rows, part * LANES, &earlier, &later);
      if (row > 0) store_lanes(sqrt(half_magnitude(earlier)), roots[row] + part * LANES);
      store_lanes(heard * sqrt(half_magnitude(later)), roots[row + 1] + part * LANES);
    }
    SYNCHRONISE();
  }
  FOR_EACH(task, ONSETS_PER_FRAME * ONSET_BANDS) {
    local const float* before = roots[task / ONSET_BANDS + 1];
    local const float* now = roots[task / ONSET_BANDS + 2];
    const int band = task % ONSET_BANDS;
    float4 sum = 0;
    _Pragma("nounroll") for (int bin = kBandStarts[band]; bin < kBandStarts[band + 1]; bin += 4) {
      const float4 rise = *(local const float4*)(now + bin) - *(local const float4*)(before + bin);
      sum += AT_LEAST(rise, (float4)0);
    }
    strengths[get_group_id(0) * ONSETS_PER_FRAME * ONSET_BANDS + task] =
        (sum.x + sum.z) + (sum.y + sum.w);
  }
}
