// The Fourier basis of the twelve pitch classes, where a convolution around the circle takes 17
// matrix products instead of 144: one each for frequencies 0 and 6, and three for each of the five
// complex ones. Their inputs are cosine + sine, sine and cosine; dsp/weights.cpp makes the weights.

#define COMPONENTS 17
#define SINE_60 0.8660254f

// to[j] is the sum of x[k] cos(2 pi j k / 12), for j and k from 0 to 6.
INLINE void cosine_sums(const Span* x, Span* to) {
  const Span sum0 = x[0] + x[6], sum1 = x[1] + x[5], sum2 = x[2] + x[4];
  const Span gap0 = x[0] - x[6], gap1 = x[1] - x[5], gap2 = x[2] - x[4];
  to[0] = (sum0 + sum2) + (sum1 + x[3]);
  to[6] = (sum0 + sum2) - (sum1 + x[3]);
  to[2] = (sum0 - 0.5f * sum2) + (0.5f * sum1 - x[3]);
  to[4] = (sum0 - 0.5f * sum2) - (0.5f * sum1 - x[3]);
  to[1] = (gap0 + 0.5f * gap2) + SINE_60 * gap1;
  to[5] = (gap0 + 0.5f * gap2) - SINE_60 * gap1;
  to[3] = gap0 - gap2;
}

// to[j] is the sum of x[k] sin(2 pi j k / 12), for j and k from 1 to 5.
INLINE void sine_sums(const Span* x, Span* to) {
  const Span sum1 = x[1] + x[5], sum2 = x[2] + x[4], gap1 = x[1] - x[5], gap2 = x[2] - x[4];
  to[1] = (0.5f * sum1 + x[3]) + SINE_60 * sum2;
  to[5] = (0.5f * sum1 + x[3]) - SINE_60 * sum2;
  to[2] = SINE_60 * (gap1 + gap2);
  to[4] = SINE_60 * (gap1 - gap2);
  to[3] = sum1 - x[3];
}

INLINE void store_components(const Span* classes, local Value* slabs) {
  Span even[7], odd[6], cosine[7], sine[6];
  even[0] = classes[0];
  even[6] = classes[6];
  UNROLL for (int k = 1; k < 6; ++k) {
    even[k] = classes[k] + classes[12 - k];
    odd[k] = classes[k] - classes[12 - k];
  }
  cosine_sums(even, cosine);
  sine_sums(odd, sine);
  store_span(cosine[0], slabs);
  store_span(cosine[6], slabs + SLAB);
  UNROLL for (int j = 1; j < 6; ++j) {
    store_span(cosine[j] + sine[j], slabs + (3 * j - 1) * SLAB);
    store_span(sine[j], slabs + 3 * j * SLAB);
    store_span(cosine[j], slabs + (3 * j + 1) * SLAB);
  }
}

// Adds `bias` to every pitch class.
INLINE void classes_from_products(const Span* products, Span bias, Span* classes) {
  Span cosine[7], sine[6], even[7], odd[6];
  cosine[0] = products[0] + bias;
  cosine[6] = products[1];
  UNROLL for (int j = 1; j < 6; ++j) {
    cosine[j] = products[3 * j - 1] + products[3 * j];
    sine[j] = products[3 * j - 1] + products[3 * j + 1];
  }
  cosine_sums(cosine, even);
  sine_sums(sine, odd);
  classes[0] = even[0];
  classes[6] = even[6];
  UNROLL for (int k = 1; k < 6; ++k) {
    classes[k] = even[k] + odd[k];
    classes[12 - k] = even[k] - odd[k];
  }
}
