#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "tensors/safetensors.hpp"

namespace chordcl::form {

struct Matrix {
  Matrix() = default;
  Matrix(int row_count, int column_count)
      : rows(row_count), columns(column_count), values(static_cast<std::size_t>(rows) * columns) {}

  std::span<float> operator[](int row) { return {values.data() + row * width(), width()}; }
  std::span<const float> operator[](int row) const {
    return {values.data() + row * width(), width()};
  }

  /// All rows must be equally long.
  void add_row(std::span<const float> row);
  /// The mean of the rows from `first` up to `end`.
  [[nodiscard]] std::vector<float> mean(int first, int end) const;

  int rows = 0;
  int columns = 0;
  std::vector<float> values;

 private:
  [[nodiscard]] std::size_t width() const { return columns; }
};

void add_scaled(std::span<float> sum, std::span<const float> values, float scale);
void softmax(std::span<float> logits);

/// The product of each row of `rows` with each.
Matrix dot_products(const Matrix& rows);

/// Each row through the layer whose tensors are `name`.weight (inputs by outputs) and `name`.bias.
Matrix linear(const tensors::Tensors& weights, const std::string& name, const Matrix& inputs);
/// Each row through the layers `name`.hidden and `name`.out, with a ReLU between them.
Matrix perceptron(const tensors::Tensors& weights, const std::string& name, const Matrix& inputs);

}  // namespace chordcl::form
