#pragma once

#include <string>
#include <vector>

#include "dsp/weights.hpp"

namespace chordcl::dsp {

/// Lays out one kernel's weights in the order that it reads them (kernels/product.cl).
class LayerWriter {
 public:
  explicit LayerWriter(Precision precision) : precision_(precision) {}

  void add_vector(const std::vector<float>& values);
  /// Panel after panel.
  void add_matrix(const std::vector<float>& matrix, int columns);
  /// A matrix for each of twelve taps around the circle, as the products of kernels/circle.cl.
  void add_circular(const std::vector<float>& taps, int columns);

  std::string matrices;
  std::string vectors;

 private:
  void add_halves(const std::vector<float>& panel);
  void add_integers(const std::vector<float>& panel);

  Precision precision_;
};

}  // namespace chordcl::dsp
