#include "opencl/context.hpp"

#include "opencl/error.hpp"

namespace chordcl::opencl {
namespace {

void CL_CALLBACK report_error(const char* message, const void*, std::size_t, void* on_error) {
  // Oclgrind passes a null pointer.
  const auto* callback = static_cast<const std::function<void(std::string_view)>*>(on_error);
  if (callback && *callback) (*callback)(message);
}

}  // namespace

Context::Context(std::vector<Device> devices, ContextOptions options)
    : shared_(new Shared{std::move(options.on_error), std::move(devices), {}}) {
  if (shared_->devices.empty()) throw Error("clCreateContext", CL_DEVICE_NOT_FOUND);
  std::vector<cl::Device> handles;
  for (const Device& device : shared_->devices) handles.push_back(device.handle);
  cl_platform_id platform = nullptr;
  check(handles.front().getInfo(CL_DEVICE_PLATFORM, &platform), "clGetDeviceInfo");
  options.properties.insert(
      options.properties.end(),
      {CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(platform), 0});
  shared_->handle = create<cl::Context>("clCreateContext", handles, options.properties.data(),
                                        &report_error, &shared_->on_error);
}

Context::Context(const Platform& platform, DeviceType type, ContextOptions options)
    : Context(platform.devices_of(type), std::move(options)) {}

std::vector<cl_context_properties> Context::properties() const {
  return query<CL_CONTEXT_PROPERTIES>(handle(), "clGetContextInfo");
}

unsigned Context::reference_count() const {
  return query<CL_CONTEXT_REFERENCE_COUNT>(handle(), "clGetContextInfo");
}

Sampler::Sampler(const Context& context, cl_addressing_mode addressing, cl_filter_mode filter)
    : context_(context),
      handle_(
          create<cl::Sampler>("clCreateSampler", context.handle(), CL_FALSE, addressing, filter)) {}

}  // namespace chordcl::opencl
