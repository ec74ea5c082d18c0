// What a library's FFT needs before and after it, a frame a group.

#if LIBRARY_FFT
kernel GROUP_OF(FRAME_GROUP) void cut_windows(Band band, global const Place* places,
                                              global const float* signal,
                                              global const float* window, global float* cuts) {
  signal += window_start(band, places);
  cuts += get_group_id(0) * FFT_SIZE;
  FOR_EACH(index, FFT_SIZE) cuts[index] = signal[index] * window[index];
}

// Each spectrum has FFT_BINS + 1 complex values.
kernel GROUP_OF(FRAME_GROUP) void take_magnitudes(Frames frames, global const float* spectra,
                                                  global float* magnitudes) {
  spectra += get_group_id(0) * (FFT_SIZE + 2);
  global float* row = ROW(magnitudes, frames.first + get_group_id(0), FFT_BINS);
  FOR_EACH(part, FFT_BINS / LANES) {
    store_lanes(2 * half_magnitude(load_pairs(spectra + 2 * part * LANES)), row + part * LANES);
  }
}
#endif
