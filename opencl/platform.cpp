#include "opencl/platform.hpp"

#include <algorithm>
#include <iterator>
#include <mutex>
#include <sstream>

#include "opencl/drivers.hpp"
#include "opencl/error.hpp"
#include "system/process.hpp"

namespace chordcl::opencl {
namespace {

template <unsigned Name>
auto device_value(const cl::Device& device) {
  return query<Name>(device, "clGetDeviceInfo");
}

template <unsigned Name>
std::string platform_text(const cl::Platform& platform) {
  return trimmed(query<Name>(platform, "clGetPlatformInfo"));
}

std::string platform_name(const cl::Device& device) {
  cl_platform_id platform = nullptr;
  check(device.getInfo(CL_DEVICE_PLATFORM, &platform), "clGetDeviceInfo");
  return platform_text<CL_PLATFORM_NAME>(cl::Platform(platform));
}

DeviceInfo describe(const cl::Device& device, int index) {
  const cl_device_type type = device_value<CL_DEVICE_TYPE>(device);
  return {.index = index,
          .type = type & CL_DEVICE_TYPE_CPU   ? DeviceType::Cpu
                  : type & CL_DEVICE_TYPE_GPU ? DeviceType::Gpu
                                              : DeviceType::Other,
          .name = trimmed(device_value<CL_DEVICE_NAME>(device)),
          .vendor = trimmed(device_value<CL_DEVICE_VENDOR>(device)),
          .version = trimmed(device_value<CL_DEVICE_VERSION>(device)),
          .driver = trimmed(device_value<CL_DRIVER_VERSION>(device)),
          .compute_units = device_value<CL_DEVICE_MAX_COMPUTE_UNITS>(device),
          .memory_bytes = device_value<CL_DEVICE_GLOBAL_MEM_SIZE>(device),
          .fault = !device_value<CL_DEVICE_AVAILABLE>(device) ? "the device is not available"
                   : !device_value<CL_DEVICE_COMPILER_AVAILABLE>(device)
                       ? "its driver has no compiler"
                       : ""};
}

Platform describe(const cl::Platform& handle, int& next_index) {
  std::istringstream extensions(platform_text<CL_PLATFORM_EXTENSIONS>(handle));
  Platform platform{handle,
                    {.name = platform_text<CL_PLATFORM_NAME>(handle),
                     .vendor = platform_text<CL_PLATFORM_VENDOR>(handle),
                     .version = platform_text<CL_PLATFORM_VERSION>(handle),
                     .profile = platform_text<CL_PLATFORM_PROFILE>(handle),
                     .extensions = {std::istream_iterator<std::string>(extensions), {}},
                     .devices = {}},
                    {}};
  // A driver without its hardware fails here in many ways, and must not hide the other drivers.
  std::vector<cl::Device> devices;
  if (handle.getDevices(CL_DEVICE_TYPE_ALL, &devices) != CL_SUCCESS) return platform;
  for (const cl::Device& device : devices) {
    platform.devices.push_back({device, describe(device, next_index++)});
    platform.info.devices.push_back(platform.devices.back().info);
  }
  return platform;
}

}  // namespace

std::string Device::identity() const {
  return info.vendor + '\n' + info.name + '\n' + info.version + '\n' + info.driver + '\n';
}

bool Device::is_pocl() const { return platform_name(handle) == "Portable Computing Language"; }

std::size_t Device::local_memory_bytes() const {
  return device_value<CL_DEVICE_LOCAL_MEM_SIZE>(handle);
}

std::size_t Device::largest_group() const {
  return device_value<CL_DEVICE_MAX_WORK_GROUP_SIZE>(handle);
}

unsigned Device::nvidia_generation() const {
  if (platform_name(handle) != "NVIDIA CUDA") return 0;
  const std::string extensions = device_value<CL_DEVICE_EXTENSIONS>(handle);
  if (extensions.find("cl_nv_device_attribute_query") == std::string::npos) return 0;
  return device_value<CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV>(handle);
}

std::vector<Device> Platform::devices_of(DeviceType type) const {
  std::vector<Device> chosen;
  std::ranges::copy_if(devices, std::back_inserter(chosen),
                       [&](const Device& device) { return device.info.type == type; });
  return chosen;
}

std::vector<Platform> platforms() {
  claim_drivers();
  // Drivers start at the first query, and not all of them bear two at once.
  static std::mutex starting;
  const std::lock_guard lock(starting);
  // A loader that cannot open a driver's files acts as if there were none, and never tries again.
  constexpr std::size_t kLeastHandles = 6;
  if (system::free_file_handles(kLeastHandles) < kLeastHandles) {
    throw DeviceError("OpenCL cannot start: too many open files (see ulimit -n)");
  }

  std::vector<cl::Platform> handles;
  const int code = cl::Platform::get(&handles);
  if (code != CL_PLATFORM_NOT_FOUND_KHR) check(code, "clGetPlatformIDs");
  std::vector<Platform> found;
  found.reserve(handles.size());
  int next_index = 0;
  for (const cl::Platform& handle : handles) found.push_back(describe(handle, next_index));
  return found;
}

std::string trimmed(std::string_view text) {
  constexpr std::string_view kPadding(" \t\r\n\0", 5);
  text.remove_prefix(std::min(text.find_first_not_of(kPadding), text.size()));
  return std::string(text.substr(0, text.find_last_not_of(kPadding) + 1));
}

}  // namespace chordcl::opencl
