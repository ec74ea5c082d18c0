#include "song/form/matrix.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "simd/lanes.hpp"
#include "simd/wide_vectors.hpp"

namespace chordcl::form {
namespace {

/// Adds to `sums` as many whole groups of columns as fit from `first` on, and returns their end.
template <std::size_t Vectors>
[[gnu::always_inline]] inline std::size_t add_columns(std::span<const float> row,
                                                      const float* right, std::span<float> sums,
                                                      std::size_t first) {
  for (; first + Vectors * simd::kLanes <= sums.size(); first += Vectors * simd::kLanes) {
    simd::Lanes group[Vectors]{};
    for (std::size_t k = 0; k < row.size(); ++k) {
      const simd::LooseLanes* factors = simd::lanes_at(right + k * sums.size() + first);
#pragma GCC unroll 4
      for (std::size_t i = 0; i < Vectors; ++i) group[i] += row[k] * factors[i].value;
    }
    for (std::size_t i = 0; i < Vectors; ++i) simd::lanes_at(&sums[first])[i].value += group[i];
  }
  return first;
}

/// Adds `row` times `right`, which has a row for each value of `row` and a column for each sum.
CHORDCL_ALSO_FOR("avx2")
void add_product(std::span<const float> row, const float* right, std::span<float> sums) {
  std::size_t column = add_columns<1>(row, right, sums, add_columns<4>(row, right, sums, 0));
  for (; column < sums.size(); ++column) {
    float sum = 0;
    for (std::size_t k = 0; k < row.size(); ++k) sum += row[k] * right[k * sums.size() + column];
    sums[column] += sum;
  }
}

}  // namespace

void Matrix::add_row(std::span<const float> row) {
  ++rows;
  columns = static_cast<int>(row.size());
  values.insert(values.end(), row.begin(), row.end());
}

std::vector<float> Matrix::mean(int first, int end) const {
  std::vector<float> result(columns);
  for (int row = first; row < end; ++row) {
    add_scaled(result, (*this)[row], 1.F / static_cast<float>(end - first));
  }
  return result;
}

void add_scaled(std::span<float> sum, std::span<const float> values, float scale) {
  for (std::size_t i = 0; i < values.size(); ++i) sum[i] += scale * values[i];
}

void softmax(std::span<float> logits) {
  const float largest = std::ranges::max(logits);
  float sum = 0;
  for (float& value : logits) sum += value = std::exp(value - largest);
  for (float& value : logits) value /= sum;
}

Matrix dot_products(const Matrix& rows) {
  Matrix transposed(rows.columns, rows.rows);
  for (int row = 0; row < rows.rows; ++row) {
    for (int k = 0; k < rows.columns; ++k) transposed[k][row] = rows[row][k];
  }
  Matrix products(rows.rows, rows.rows);
  for (int row = 0; row < rows.rows; ++row) {
    add_product(rows[row], transposed.values.data(), products[row]);
  }
  return products;
}

Matrix linear(const tensors::Tensors& weights, const std::string& name, const Matrix& inputs) {
  const tensors::Tensor& weight = weights.at(name + ".weight");
  const std::vector<float>& bias = weights.at(name + ".bias").values;
  if (inputs.rows > 0 && inputs.columns != weight.shape.at(0)) {
    throw std::logic_error("the weights of " + name + " were trained on other inputs");
  }
  Matrix outputs(inputs.rows, weight.shape.at(1));
  for (int row = 0; row < inputs.rows; ++row) {
    std::ranges::copy(bias, outputs[row].begin());
    add_product(inputs[row], weight.values.data(), outputs[row]);
  }
  return outputs;
}

Matrix perceptron(const tensors::Tensors& weights, const std::string& name, const Matrix& inputs) {
  Matrix hidden = linear(weights, name + ".hidden", inputs);
  for (float& value : hidden.values) value = std::max(value, 0.F);
  return linear(weights, name + ".out", hidden);
}

}  // namespace chordcl::form
