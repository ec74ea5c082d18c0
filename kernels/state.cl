// The network's state. A frame's row is 12 pitch classes of CHANNELS, then the factor that
// normalises it, so that the layers that read it five times need not find that again.

#define STATE_SIZE (12 * CHANNELS)
#define STATE_ROW (STATE_SIZE + 16)
#define NORM_EPSILON 1e-5f
// Normalised values have at most this magnitude, and their Fourier components 3.5 times that.
#define NORMAL_BOUND sqrt((float)STATE_SIZE)
#define PANELS (CHANNELS / PANEL)
// In local memory a slab holds one pitch class or Fourier component of a tile's frames.
#define STRIDE PADDED(CHANNELS)
#define SLAB (TILE * STRIDE)

// The last tile of a launch repeats the last frame.
INLINE uint tile_frame(Frames frames, int index) {
  return frames.first + min((int)get_group_id(0) * TILE + index, frames.count - 1);
}

INLINE bool tile_has(Frames frames, int index) {
  return (int)get_group_id(0) * TILE + index < frames.count;
}

// Writes a member's sums at `offset` of their rows, and adds their squares to `squares`.
INLINE void store_state(Frames frames, global float* state, int offset, const Columns* sums,
                        Columns* squares) {
  FOR_EACH_ROW(row) {
    global float* to = ROW(state, tile_frame(frames, member_frame(row)), STATE_ROW) + offset;
    if (tile_has(frames, member_frame(row))) *(global Columns*)to = sums[row];
    squares[row] += sums[row] * sums[row];
  }
}

INLINE float sum_columns(Columns x) {
#if COLUMNS == 16
  return sum_lanes(x.lo + x.hi);
#elif COLUMNS == 4
  return (x.x + x.z) + (x.y + x.w);
#else
  return x.x + x.y;
#endif
}

#define SQUARE_PARTS (NETWORK_GROUP * ROWS / TILE)

// Completes the rows. `parts` is free local memory for TILE * SQUARE_PARTS values.
INLINE void store_scales(Frames frames, global float* state, const Columns* squares,
                         local float* parts) {
  FOR_EACH_ROW(row) {
    parts[WORKER / (TILE / ROWS) * TILE + member_frame(row)] = sum_columns(squares[row]);
  }
  SYNCHRONISE();
  FOR_EACH(index, TILE) {
    float sum = 0;
    for (int part = 0; part < SQUARE_PARTS; ++part) sum += parts[part * TILE + index];
    global float* row = ROW(state, tile_frame(frames, index), STATE_ROW);
    if (tile_has(frames, index)) row[STATE_SIZE] = 1 / sqrt(sum / STATE_SIZE + NORM_EPSILON);
  }
}
