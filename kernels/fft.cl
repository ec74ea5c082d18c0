// Window, real FFT and magnitudes in one pass, a frame a group.

// The frame's window starts at (position + offset) / decimation of its band's signal.
typedef struct {
  int offset;
  int decimation;
} Band;

INLINE int window_start(Band band, global const Place* places) {
  return (places[get_group_id(0)].position + band.offset) / band.decimation;
}

// The even and odd samples are one complex signal. A third table in `turns` joins their spectra.
kernel GROUP_OF(FRAME_GROUP) void fft(Frames frames, Band band, global const Place* restrict places,
                                      global const float* restrict signal,
                                      global const float* restrict window,
                                      global const float* restrict turns,
                                      global float* restrict magnitudes) {
  local float rows[2 * FFT_PLANE] ALIGNED, transposed[2 * FFT_PLANE] ALIGNED;
  signal += window_start(band, places);
  FOR_EACH(part, 64 / LANES) {
    Complex in[8];
    UNROLL for (int n = 0; n < 8; ++n) {
      const int at = 2 * (64 * n + part * LANES);
      const Complex x = load_pairs(signal + at), w = load_pairs(window + at);
      in[n] = x * w;
    }
    first_pass(in, part * LANES, turns, rows);
  }
  later_passes(turns, rows, transposed);
  global float* row = ROW(magnitudes, frames.first + get_group_id(0), FFT_BINS);
  FOR_EACH(part, FFT_BINS / LANES) {
    const int bin = part * LANES;
    Complex even, odd;
    separate(rows, bin, &even, &odd);
    store_lanes(half_magnitude(even + turn(odd, turns + 2 * FFT_SIZE + bin)), row + bin);
  }
}
