// The learned chroma, a tile of frames a group: each note gathers the spectrum at OFFSETS from
// itself through two small layers, and the octaves are summed.

#define OCTAVES (CHROMA_NOTES / 12)
#define HIDDEN_STRIDE PADDED(HIDDEN)
#define HIDDEN_SLAB (TILE * HIDDEN_STRIDE)
// Pitch classes at a time: a CPU keeps one in its cache, a GPU needs work for every team.
#define CLASSES (COOPERATIVE ? 4 : 1)

static constant int kOffsets[OFFSET_COUNT] = {OFFSETS};

#if HALF_PRECISION
// Eight values a semitone: bass, treble and two zeros. One more semitone is all zeros.
#define SEMITONES (TREBLE_FIRST + TREBLE_NOTES - BASS_FIRST)
#define SPECTRUM_STRIDE (8 * (SEMITONES + 1))
#define GATHERED (8 * OFFSET_COUNT)

INLINE void load_spectrum(global const float* row, local Value* to) {
  FOR_EACH(index, SPECTRUM_STRIDE) {
    const int band = index % 8 / 3, note = index / 8 - band * (TREBLE_FIRST - BASS_FIRST);
    const bool inside = band < 2 && note >= 0 && note < (band ? TREBLE_NOTES : BASS_NOTES);
    vstore_half(inside ? row[band * BASS_PITCHES + 3 * note + index % 8 % 3] : 0, index,
                (local half*)to);
  }
}

INLINE void gather(Columns* sums, local const Value* spectra, int note,
                   global const Value* weights) {
  UNROLL for (int pair = 0; pair < OFFSET_COUNT; pair += 2) {
    const uint lower = min((uint)(note + kOffsets[pair] - BASS_FIRST), (uint)SEMITONES);
    const uint upper = min((uint)(note + kOffsets[pair + 1] - BASS_FIRST), (uint)SEMITONES);
    ACCUMULATE_16(sums, spectra + 8 * (q < 2 ? lower : upper) + 4 * (q % 2), SPECTRUM_STRIDE,
                  weights + 8 * pair * PANEL);
  }
}
#else
#define SPECTRUM_STRIDE PITCH_ROW
// Integers go in pairs, so a fourth value, with a weight of 0, follows a semitone's three.
#define BAND_ROWS (3 + INTEGERS)
#define GATHERED (2 * BAND_ROWS * OFFSET_COUNT)
// No compressed value is larger.
#define SPECTRUM_BOUND 3.25f

INLINE void load_spectrum(global const float* row, local Value* to) {
  FOR_EACH(part, PITCH_ROW / SPAN) {
    store_span(global_span(row + part * SPAN) * INPUT_SCALE(SPECTRUM_BOUND), to + part * SPAN);
  }
}

// `note` counts from the band's first. Nearly half of all inputs lie outside their band.
INLINE void gather_band(Running* running, local const Value* band, int note, uint notes,
                        global const Value* weights) {
  _Pragma("nounroll") for (int index = 0; index < OFFSET_COUNT; ++index) {
    const uint source = note + kOffsets[index];
    if (source >= notes) continue;
    UNROLL for (int third = 0; third < 3; third += STEP) {
      add_step(running, band + 3 * source + third, SPECTRUM_STRIDE,
               weights + (2 * BAND_ROWS * index + third) * PANEL);
    }
  }
}

INLINE void gather(Columns* sums, local const Value* spectra, int note,
                   global const Value* weights) {
  Running running[ROWS];
  begin_sums(running, sums);
  gather_band(running, spectra, note - BASS_FIRST, BASS_NOTES, weights);
  gather_band(running, spectra + BASS_PITCHES, note - TREBLE_FIRST, TREBLE_NOTES,
              weights + BAND_ROWS * PANEL);
  end_sums(running, sums, weights + GATHERED * PANEL);
}
#endif

kernel GROUP_OF(NETWORK_GROUP) void chroma(Frames frames, global const Value* restrict matrices,
                                           global const float* restrict vectors,
                                           global const float* restrict spectrum,
                                           global float* restrict state) {
  local Value spectra[TILE * SPECTRUM_STRIDE] ALIGNED;
  local Value hidden[CLASSES * OCTAVES * HIDDEN_SLAB] ALIGNED;
  local float parts[TILE * SQUARE_PARTS];
  global const Value* expand = matrices + HIDDEN / PANEL * PANEL_SIZE(GATHERED);
  global const float* expand_bias = vectors + CHROMA_NOTES * HIDDEN;
  global const float* gain = expand_bias + CHANNELS;

  OVERLAP for (int index = 0; index < TILE; ++index) {
    load_spectrum(ROW(spectrum, tile_frame(frames, index), PITCH_ROW),
                  spectra + index * SPECTRUM_STRIDE);
  }
  Columns sums[ROWS], total[ROWS], squares[ROWS];
  FOR_EACH_ROW(row) squares[row] = 0;
  _Pragma("nounroll") for (int first_class = 0; first_class < 12; first_class += CLASSES) {
    SYNCHRONISE();
    FOR_EACH_PANEL(task, CLASSES * OCTAVES * (HIDDEN / PANEL)) {
      const int slab = task / (HIDDEN / PANEL), panel = PANEL_OF(task, HIDDEN / PANEL) * PANEL;
      const int note = slab % OCTAVES * 12 + first_class + slab / OCTAVES;
      const int column = panel + member_column();
      FOR_EACH_ROW(row) sums[row] = global_columns(vectors + note * HIDDEN + column);
      gather(sums, spectra, CHROMA_FIRST + note, matrices + panel / PANEL * PANEL_SIZE(GATHERED));
      FOR_EACH_ROW(row) {
        store_columns(AT_LEAST(sums[row], (Columns)0),
                      hidden + slab * HIDDEN_SLAB + member_frame(row) * HIDDEN_STRIDE + column);
      }
    }
    SYNCHRONISE();
    FOR_EACH_PANEL(task, CLASSES * PANELS) {
      const int pitch_class = first_class + task / PANELS, panel = PANEL_OF(task, PANELS) * PANEL;
      const int column = panel + member_column();
      FOR_EACH_ROW(row) total[row] = 0;
      OVERLAP for (int octave = 0; octave < OCTAVES; ++octave) {
        FOR_EACH_ROW(row) sums[row] = global_columns(expand_bias + column);
        accumulate(sums, hidden + (task / PANELS * OCTAVES + octave) * HIDDEN_SLAB, HIDDEN_STRIDE,
                   HIDDEN, expand + panel / PANEL * PANEL_SIZE(HIDDEN));
        const Columns note_gain =
            global_columns(gain + (12 * octave + pitch_class) * CHANNELS + column);
        FOR_EACH_ROW(row) total[row] += AT_LEAST(sums[row], (Columns)0) * note_gain;
      }
      store_state(frames, state, pitch_class * CHANNELS + column, total, squares);
    }
  }
  store_scales(frames, state, squares, parts);
}
