#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace chordcl::tensors {

struct Tensor {
  std::vector<int> shape;
  /// The last axis varies fastest.
  std::vector<float> values;
};

using Tensors = std::map<std::string, Tensor>;

/// The F16, F32 and I32 tensors of a safetensors file that is compiled in, and so trusted.
Tensors read(std::string_view file);

/// A tensor as it lies in its file.
struct Stored {
  std::string type;
  std::vector<int> shape;
  std::string_view bytes;
};

/// Those of any type, without copying them.
std::map<std::string, Stored> index(std::string_view file);
Tensor decode(const Stored& stored);

/// A file with the tensors in this order, the first of them at a multiple of 64 bytes.
std::string write(const std::vector<std::pair<std::string, Stored>>& tensors);

}  // namespace chordcl::tensors
