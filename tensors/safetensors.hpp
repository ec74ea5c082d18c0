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

}  // namespace chordcl::tensors
