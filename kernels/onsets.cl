// Onset strengths, a frame a group: for four windows 256 samples apart, the rise in the square root
// of each bin's magnitude since the window before, summed over bands, and then that root itself
// over wider bands. Two windows share a transform.

#define ONSET_HOP 256
#define ONSET_BINS 256
#define RISE_BANDS 12
#define ONSET_BANDS 16
#define ONSETS_PER_FRAME 4

static constant int kBandStarts[ONSET_BANDS] = {0,  4,  8,   12,  16, 24, 32, 48,
                                                64, 96, 128, 192, 0,  8,  32, 128};
static constant int kBandEnds[ONSET_BANDS] = {4,  8,   12,  16,  24, 32, 48,  64,
                                              96, 128, 192, 256, 8,  32, 128, 256};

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
  FOR_EACH(moment, ONSETS_PER_FRAME) {
    local const float4* before = (local const float4*)roots[moment + 1];
    local const float4* now = (local const float4*)roots[moment + 2];
    UNROLL for (int band = 0; band < ONSET_BANDS; ++band) {
      float4 sum = 0;
      for (int four = kBandStarts[band] / 4; four < kBandEnds[band] / 4; ++four) {
        sum += band < RISE_BANDS ? AT_LEAST(now[four] - before[four], (float4)0) : now[four];
      }
      strengths[(get_group_id(0) * ONSETS_PER_FRAME + moment) * ONSET_BANDS + band] =
          (sum.x + sum.z) + (sum.y + sum.w);
    }
  }
}
