#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "device/typed.hpp"
#include "dsp/model.hpp"
#include "dsp/variant.hpp"
#include "dsp/weights.hpp"

namespace chordcl::dsp {

/// A model's kernels and weights on one device. Constant, and shared by any number of pipelines.
struct LoadedModel {
  struct Weights {
    device::Buffer<std::byte> matrices;
    device::Buffer<std::byte> vectors;
  };

  /// The weights have the variant's precision, and are either compiled in or `prepared` just now.
  LoadedModel(std::string_view compiled_in, const Variant& chosen,
              std::unique_ptr<device::Device> started, std::string prepared = "");

  /// Empty if the weights are compiled in.
  const std::string weights;
  Model model;
  Variant variant;
  std::unique_ptr<device::Device> device;
  /// For each network: the chroma, each block, and the head.
  std::vector<std::vector<Weights>> layers;
  /// How the kernels were built, for `--verbose`.
  std::string log;
};

/// On the built-in device. The settings are as for `Variant::with`.
std::shared_ptr<const LoadedModel> load_builtin(const ShippedModel& shipped,
                                                std::string_view settings = "");

}  // namespace chordcl::dsp
