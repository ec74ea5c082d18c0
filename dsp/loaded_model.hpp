#pragma once

#include <functional>
#include <future>
#include <string_view>
#include <vector>

#include "dsp/model.hpp"
#include "dsp/variant.hpp"
#include "dsp/weights.hpp"
#include "opencl/buffer.hpp"
#include "opencl/program.hpp"

namespace chordcl::dsp {

/// Outputs of the decimator that one work-group makes.
inline constexpr int kDecimationTile = 1024;

struct BuildCallbacks {
  std::function<void()> on_building = {};
  std::function<void(std::string_view)> on_log = {};
};

/// A model's kernels and weights on one device. Constant, and shared by any number of pipelines.
struct LoadedModel {
  struct Weights {
    Weights(const opencl::Context& context, const Layer& layer)
        : matrices(context, layer.matrices), vectors(context, layer.vectors) {}
    opencl::Buffer<std::byte> matrices;
    opencl::Buffer<float> vectors;
  };

  LoadedModel(Model trained, const opencl::Device& device, const Variant& chosen,
              const BuildCallbacks& callbacks = {});

  [[nodiscard]] const opencl::Device& device() const { return context.devices().front(); }

  Model model;
  Variant variant;

 private:
  /// Made while the driver loads the program.
  std::future<std::vector<std::vector<Layer>>> prepared_;

 public:
  opencl::Context context;
  opencl::Program program;
  /// For each network: the chroma, each block, and the head.
  std::vector<std::vector<Weights>> layers;
};

}  // namespace chordcl::dsp
