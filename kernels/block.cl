// One residual block, a tile of frames a group. With h the normalised input, it adds
// output(relu(circular(temporal(h)) + direct(h))). Frames of other clips count as zero.

#define TAPS 5
#define MATRIX (CHANNELS * CHANNELS)

kernel GROUP_OF(NETWORK_GROUP) void block(Frames frames, global const FrameInfo* restrict infos,
                                          int dilation, int taps_before,
                                          global const Value* restrict matrices,
                                          global const float* restrict vectors,
                                          global const float* restrict input,
                                          global float* restrict output) {
  local Value inputs[COMPONENTS * SLAB] ALIGNED, products[COMPONENTS * SLAB] ALIGNED;
  local uint tap_frames[TILE * TAPS];
  local float tap_scales[TILE * TAPS];
  global const Value* direct = matrices + COMPONENTS * MATRIX;
  global const float* bias = vectors + TAPS * CHANNELS;

  FOR_EACH(index, TILE * TAPS) {
    const uint frame = tile_frame(frames, index / TAPS);
    const int distance = (index % TAPS - taps_before) * dilation;
    const bool inside = same_clip(frames, infos, frame, distance);
    tap_frames[index] = inside ? frame + distance : frame;
    tap_scales[index] = inside ? ROW(input, frame + distance, STATE_ROW)[STATE_SIZE] : 0;
  }
  SYNCHRONISE();
  FOR_EACH(task, TILE * (CHANNELS / SPAN)) {
    const int index = task / (CHANNELS / SPAN), channel = task % (CHANNELS / SPAN) * SPAN;
    Span smooth[12];
    UNROLL for (int p = 0; p < 12; ++p) smooth[p] = 0;
    _Pragma("nounroll") for (int tap = 0; tap < TAPS; ++tap) {
      global const float* from = ROW(input, tap_frames[index * TAPS + tap], STATE_ROW) + channel;
      const Span weight =
          global_span(vectors + tap * CHANNELS + channel) * tap_scales[index * TAPS + tap];
      UNROLL for (int p = 0; p < 12; ++p) smooth[p] += weight * global_span(from + p * CHANNELS);
    }
    store_components(smooth, inputs + index * STRIDE + channel);
  }
  SYNCHRONISE();
  Columns sums[ROWS], squares[ROWS];
  FOR_EACH_PANEL(task, COMPONENTS * PANELS) {
    const int slab = task / PANELS * SLAB, column = task % PANELS * PANEL + member_column();
    FOR_EACH_ROW(row) sums[row] = 0;
    accumulate(sums, inputs + slab, STRIDE, CHANNELS, matrices + task * PANEL * CHANNELS);
    FOR_EACH_ROW(row)
    store_columns(sums[row], products + slab + member_frame(row) * STRIDE + column);
  }
  SYNCHRONISE();
  FOR_EACH(task, TILE * (CHANNELS / SPAN)) {
    const int index = task / (CHANNELS / SPAN), channel = task % (CHANNELS / SPAN) * SPAN;
    const int at = index * STRIDE + channel;
    Span components[COMPONENTS], classes[12];
    UNROLL for (int j = 0; j < COMPONENTS; ++j) components[j] = load_span(products + j * SLAB + at);
    classes_from_products(components, global_span(bias + channel), classes);
    UNROLL for (int p = 0; p < 12; ++p) store_span(classes[p], products + p * SLAB + at);
    global const float* own = ROW(input, tile_frame(frames, index), STATE_ROW);
    const float scale = own[STATE_SIZE];
    UNROLL for (int p = 0; p < 12; ++p) {
      store_span(global_span(own + p * CHANNELS + channel) * scale, inputs + p * SLAB + at);
    }
  }
  SYNCHRONISE();
  FOR_EACH_PANEL(task, 12 * PANELS) {
    const int slab = task / PANELS * SLAB, panel = task % PANELS * PANEL;
    local Value* hidden = products + slab + panel + member_column();
    FOR_EACH_ROW(row) sums[row] = load_columns(hidden + member_frame(row) * STRIDE);
    accumulate(sums, inputs + slab, STRIDE, CHANNELS, direct + panel * CHANNELS);
    FOR_EACH_ROW(row) {
      store_columns(AT_LEAST(sums[row], (Columns)0), hidden + member_frame(row) * STRIDE);
    }
  }
  SYNCHRONISE();
  FOR_EACH_ROW(row) squares[row] = 0;
  FOR_EACH_PANEL(task, 12 * PANELS) {
    const int panel = task % PANELS * PANEL, offset = task * PANEL + member_column();
    FOR_EACH_ROW(row) {
      sums[row] =
          global_columns(ROW(input, tile_frame(frames, member_frame(row)), STATE_ROW) + offset);
    }
    accumulate(sums, products + task / PANELS * SLAB, STRIDE, CHANNELS,
               direct + MATRIX + panel * CHANNELS);
    store_state(frames, output, offset, sums, squares);
  }
  store_scales(frames, output, squares, (local float*)inputs);
}
