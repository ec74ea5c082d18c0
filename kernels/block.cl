// One residual block, a tile of frames a group. With h the normalised input, it adds
// output(relu(circular(temporal(h)) + direct(h))). Frames of other clips count as zero.

#define TAPS 5
#define MATRIX (PANELS * PANEL_SIZE(CHANNELS))

kernel GROUP_OF(NETWORK_GROUP) void block(Frames frames, global const FrameInfo* restrict infos,
                                          int dilation, int taps_before,
                                          global const Value* restrict matrices,
                                          global const float* restrict vectors,
                                          global const float* restrict input,
                                          global float* restrict output) {
  local Value inputs[(INTEGERS ? 24 : COMPONENTS) * SLAB] ALIGNED;
  local Partial products[COMPONENTS * SLAB] ALIGNED;
  // It takes the place of the products that it comes from, if it has their type.
  local Value* hidden = INTEGERS ? inputs + 12 * SLAB : (local Value*)products;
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
    OVERLAP for (int tap = 0; tap < TAPS; ++tap) {
      global const float* from = ROW(input, tap_frames[index * TAPS + tap], STATE_ROW) + channel;
      const Span weight =
          global_span(vectors + tap * CHANNELS + channel) * tap_scales[index * TAPS + tap];
      UNROLL for (int p = 0; p < 12; ++p) smooth[p] += weight * global_span(from + p * CHANNELS);
    }
    store_components(smooth, inputs + index * STRIDE + channel);
  }
  SYNCHRONISE();
  Columns sums[ROWS], squares[ROWS];
  FOR_OVERLAPPING_PANELS(task, COMPONENTS * PANELS) {
    const int slab = task / PANELS * SLAB, column = task % PANELS * PANEL + member_column();
#if !COOPERATIVE
    // Meanwhile the next tile's newest rows arrive, a part with each product.
    const uint ahead = tile_frame(frames, 0) + TILE + (TAPS - 1 - taps_before) * dilation;
    if (task < 4 * TILE) {
      prefetch(ROW(input, ahead + task / 4, STATE_ROW) + task % 4 * (STATE_SIZE / 4),
               STATE_SIZE / 4);
    }
#endif
    FOR_EACH_ROW(row) sums[row] = 0;
    accumulate(sums, inputs + slab, STRIDE, CHANNELS, matrices + task * PANEL_SIZE(CHANNELS));
    FOR_EACH_ROW(row)
    store_partial_columns(sums[row], products + slab + member_frame(row) * STRIDE + column);
  }
  SYNCHRONISE();
  FOR_EACH(task, TILE * (CHANNELS / SPAN)) {
    const int index = task / (CHANNELS / SPAN), channel = task % (CHANNELS / SPAN) * SPAN;
    const int at = index * STRIDE + channel;
    Span components[COMPONENTS], classes[12];
    UNROLL for (int j = 0; j < COMPONENTS; ++j) components[j] =
        load_partial_span(products + j * SLAB + at);
    classes_from_products(components, global_span(bias + channel), classes);
    UNROLL for (int p = 0; p < 12; ++p) store_partial_span(classes[p], products + p * SLAB + at);
    global const float* own = ROW(input, tile_frame(frames, index), STATE_ROW);
    const float scale = own[STATE_SIZE] * INPUT_SCALE(NORMAL_BOUND);
    UNROLL for (int p = 0; p < 12; ++p) {
      store_span(global_span(own + p * CHANNELS + channel) * scale, inputs + p * SLAB + at);
    }
  }
  SYNCHRONISE();
  FOR_OVERLAPPING_PANELS(task, 12 * PANELS) {
    const int slab = task / PANELS * SLAB, panel = PANEL_OF(task, PANELS);
    const int at = slab + panel * PANEL + member_column();
    FOR_EACH_ROW(row) sums[row] = load_partial_columns(products + at + member_frame(row) * STRIDE);
    accumulate(sums, inputs + slab, STRIDE, CHANNELS, direct + panel * PANEL_SIZE(CHANNELS));
    FOR_EACH_ROW(row) {
      store_columns(AT_LEAST(sums[row], (Columns)0), hidden + at + member_frame(row) * STRIDE);
    }
  }
  SYNCHRONISE();
  FOR_EACH_ROW(row) squares[row] = 0;
  FOR_OVERLAPPING_PANELS(task, 12 * PANELS) {
    const int panel = PANEL_OF(task, PANELS), offset = task * PANEL + member_column();
    FOR_EACH_ROW(row) {
      sums[row] =
          global_columns(ROW(input, tile_frame(frames, member_frame(row)), STATE_ROW) + offset);
    }
    accumulate(sums, hidden + task / PANELS * SLAB, STRIDE, CHANNELS,
               direct + MATRIX + panel * PANEL_SIZE(CHANNELS));
    store_state(frames, output, offset, sums, squares);
  }
  store_scales(frames, output, squares, (local float*)inputs);
}
