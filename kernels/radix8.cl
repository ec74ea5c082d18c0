// A complex FFT of 512 points in a group's local memory, as three passes of radix 8.
// `turns` starts with two tables, for the first pass and for the second (dsp/fft.cpp).

#define FFT_SIZE 1024
#define FFT_BINS (FFT_SIZE / 2)

// The real parts are `lo` and the imaginary parts `hi`. Mesa 25 miscompiles arrays of a struct.
#if LANES == 1
typedef float2 Complex;
#else
typedef float16 Complex;
#endif

// Rows of 64 are padded so that a GPU's work-items reach different banks of local memory.
#define FFT_ROW 72
#define FFT_TRANSPOSED_ROW 68
#define FFT_PLANE (8 * FFT_ROW)

#if LANES == 1
INLINE Complex load_pairs(global const float* from) { return (Complex)(from[0], from[1]); }
INLINE void scatter(Lanes value, local float* to) { *to = value; }
INLINE Lanes load_backwards(local const float* from) { return *from; }
#else
INLINE Complex load_pairs(global const float* from) {
  const float16 pairs = (float16)(load_lanes(from), load_lanes(from + LANES));
  return (Complex)(pairs.even, pairs.odd);
}
INLINE void scatter(Lanes value, local float* to) {
  float lanes[LANES];
  store_lanes(value, lanes);
  UNROLL for (int lane = 0; lane < LANES; ++lane) to[lane * FFT_TRANSPOSED_ROW] = lanes[lane];
}
INLINE Lanes load_backwards(local const float* from) { return load_lanes(from - 7).s76543210; }
#endif

INLINE Complex load_complex(local const float* from) {
  return (Complex)(load_lanes(from), load_lanes(from + FFT_PLANE));
}

INLINE void store_complex(Complex value, local float* to) {
  store_lanes(value.lo, to);
  store_lanes(value.hi, to + FFT_PLANE);
}

// A table of turns is FFT_BINS real parts, then as many imaginary parts.
INLINE Complex turn(Complex z, global const float* table) {
  const Lanes re = load_lanes(table), im = load_lanes(table + FFT_BINS);
  return (Complex)(z.lo * re - z.hi * im, z.lo * im + z.hi * re);
}

INLINE Complex quarter_turn(Complex z) { return (Complex)(z.hi, -z.lo); }
INLINE Complex eighth_turn(Complex z) {
  return (Complex)((z.lo + z.hi) * M_SQRT1_2_F, (z.hi - z.lo) * M_SQRT1_2_F);
}

// Writes every second element of `to`.
INLINE void transform4(Complex a, Complex b, Complex c, Complex d, Complex* to) {
  const Complex even = a + c, odd = b + d;
  const Complex near = a - c, far = quarter_turn(b - d);
  to[0] = even + odd;
  to[2] = near + far;
  to[4] = even - odd;
  to[6] = near - far;
}

INLINE void transform8(const Complex* z, Complex* to) {
  transform4(z[0] + z[4], z[1] + z[5], z[2] + z[6], z[3] + z[7], to);
  transform4(z[0] - z[4], eighth_turn(z[1] - z[5]), quarter_turn(z[2] - z[6]),
             quarter_turn(eighth_turn(z[3] - z[7])), to + 1);
}

// `in[n]` holds the points from 64 n + j.
INLINE void first_pass(const Complex* in, int j, global const float* turns, local float* rows) {
  Complex out[8];
  transform8(in, out);
  UNROLL for (int k = 0; k < 8; ++k) {
    store_complex(k ? turn(out[k], turns + 64 * k + j) : out[k], rows + FFT_ROW * k + j);
  }
}

// Leaves the spectrum in `rows`, with bin 0 once more at the end.
INLINE void later_passes(global const float* turns, local float* rows, local float* transposed) {
  Complex in[8], out[8];
  SYNCHRONISE();
  FOR_EACH(part, 64 / LANES) {
    const int row = part * LANES / 8, column = part * LANES % 8;
    UNROLL for (int n = 0; n < 8; ++n) in[n] = load_complex(rows + FFT_ROW * row + 8 * n + column);
    transform8(in, out);
    UNROLL for (int k = 0; k < 8; ++k) {
      const Complex z = k ? turn(out[k], turns + FFT_SIZE + 8 * k + column) : out[k];
      local float* to = transposed + FFT_TRANSPOSED_ROW * column + 8 * k + row;
      scatter(z.lo, to);
      scatter(z.hi, to + FFT_PLANE);
    }
  }
  SYNCHRONISE();
  FOR_EACH(part, 64 / LANES) {
    const int j = part * LANES;
    UNROLL for (int n = 0; n < 8; ++n) in[n] =
        load_complex(transposed + FFT_TRANSPOSED_ROW * n + j);
    transform8(in, out);
    UNROLL for (int k = 0; k < 8; ++k) store_complex(out[k], rows + 64 * k + j);
    if (j == 0) store_complex(out[0], rows + FFT_BINS);
  }
  SYNCHRONISE();
}

// Twice the spectra of the signal's real and imaginary parts.
INLINE void separate(local const float* rows, int bin, Complex* of_real, Complex* of_imaginary) {
  const Complex z = load_complex(rows + bin);
  const Complex mirror = (Complex)(load_backwards(rows + FFT_BINS - bin),
                                   -load_backwards(rows + FFT_PLANE + FFT_BINS - bin));
  *of_real = z + mirror;
  *of_imaginary = quarter_turn(z - mirror);
}

INLINE Lanes half_magnitude(Complex z) { return 0.5f * sqrt(z.lo * z.lo + z.hi * z.hi); }
