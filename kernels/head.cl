// The scores, a tile of frames a group: a last circular layer gives each root's PANEL logits, and
// the mean over the roots gives "no chord" and "change". The rows are dsp::FrameScores.
// The weights are divided by the number of networks, so adding to the first's rows gives the mean.

#define SCORE_ROW (12 * PANEL + 8)
// A row is no multiple of the widest span.
typedef Span __attribute__((aligned(8))) ScoreSpan;

kernel GROUP_OF(NETWORK_GROUP) void head(Frames frames, global const FrameInfo* restrict infos,
                                         int network, global const Value* restrict matrices,
                                         global const float* restrict vectors,
                                         global const float* restrict state,
                                         global float* restrict scores) {
  local Value inputs[COMPONENTS * SLAB] ALIGNED;
  local float products[COMPONENTS + 1][TILE][PANEL] ALIGNED;

  FOR_EACH(task, TILE * (CHANNELS / SPAN)) {
    const int index = task / (CHANNELS / SPAN), channel = task % (CHANNELS / SPAN) * SPAN;
    global const float* row = ROW(state, tile_frame(frames, index), STATE_ROW);
    const float scale = row[STATE_SIZE] * INPUT_SCALE(3.5f * NORMAL_BOUND);
    Span normal[12];
    UNROLL for (int p = 0; p < 12; ++p) {
      normal[p] = global_span(row + p * CHANNELS + channel) * scale;
    }
    store_components(normal, inputs + index * STRIDE + channel);
  }
  SYNCHRONISE();
  // The last product reads component 0 again: that is the sum over the roots.
  FOR_EACH_PANEL(task, COMPONENTS + 1) {
    Columns sums[ROWS];
    FOR_EACH_ROW(row) sums[row] = 0;
    accumulate(sums, inputs + task % COMPONENTS * SLAB, STRIDE, CHANNELS,
               matrices + task * PANEL_SIZE(CHANNELS));
    FOR_EACH_ROW(row) {
      *(local Columns*)&products[task][member_frame(row)][member_column()] = sums[row];
    }
  }
  SYNCHRONISE();
  FOR_EACH(task, TILE * (PANEL / SPAN)) {
    const int index = task / (PANEL / SPAN), column = task % (PANEL / SPAN) * SPAN;
    if (!tile_has(frames, index)) continue;
    global float* row = scores + (get_group_id(0) * TILE + index) * SCORE_ROW;
    Span components[COMPONENTS], roots[12];
    UNROLL for (int j = 0; j < COMPONENTS; ++j) {
      components[j] = *(local const Span*)&products[j][index][column];
    }
    classes_from_products(components, global_span(vectors + column), roots);
    UNROLL for (int p = 0; p < 12; ++p) {
      global ScoreSpan* to = (global ScoreSpan*)(row + p * PANEL + column);
      *to = network > 0 ? *to + roots[p] : roots[p];
    }
    if (column == 0) {
      UNROLL for (int k = 0; k < 2; ++k) {
        const float pooled = products[COMPONENTS][index][k] + vectors[PANEL + k];
        row[12 * PANEL + k] = network > 0 ? row[12 * PANEL + k] + pooled : pooled;
      }
      row[12 * PANEL + 2] = INFO(tile_frame(frames, index)).cents;
    }
  }
}
