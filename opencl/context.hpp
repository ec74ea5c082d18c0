#pragma once

#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "opencl/platform.hpp"

namespace chordcl::opencl {

struct ContextOptions {
  /// Names and values in turn, without the platform and the closing zero.
  std::vector<cl_context_properties> properties = {};
  /// Receives the driver's reports of errors, on any thread.
  std::function<void(std::string_view)> on_error = {};
};

/// Copies share one context. Everything made from it holds a copy as its first member, so the
/// context and its callback are released last, in whatever order the owners die.
class Context {
 public:
  /// The devices belong to one platform.
  explicit Context(std::vector<Device> devices, ContextOptions options = {});
  /// All of the platform's devices of that type.
  Context(const Platform& platform, DeviceType type, ContextOptions options = {});

  [[nodiscard]] const cl::Context& handle() const { return shared_->handle; }
  [[nodiscard]] const std::vector<Device>& devices() const { return shared_->devices; }
  /// As the driver reports them, with the closing zero.
  [[nodiscard]] std::vector<cl_context_properties> properties() const;
  [[nodiscard]] unsigned reference_count() const;

 private:
  struct Shared {
    std::function<void(std::string_view)> on_error;
    std::vector<Device> devices;
    cl::Context handle;
  };
  std::shared_ptr<Shared> shared_;
};

class Sampler {
 public:
  /// Coordinates are not normalised.
  Sampler(const Context& context, cl_addressing_mode addressing, cl_filter_mode filter);
  [[nodiscard]] const cl::Sampler& handle() const { return handle_; }

 private:
  Context context_;
  cl::Sampler handle_;
};

}  // namespace chordcl::opencl
