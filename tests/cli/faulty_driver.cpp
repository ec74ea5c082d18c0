// Preloaded into the program, this makes a CPU driver pose as a GPU's, with the fault in `$FAULT`.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstdlib>
#include <string_view>

#define ORIGINAL(name) reinterpret_cast<decltype(&name)>(dlsym(RTLD_NEXT, #name))

namespace {

bool has(std::string_view fault) { return std::getenv("FAULT") == fault; }

template <typename Value>
void answer(void* place, Value value) {
  if (place) *static_cast<Value*>(place) = value;
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t size, void* value,
                       size_t* written) {
  const cl_int code = ORIGINAL(clGetDeviceInfo)(device, name, size, value, written);
  if (name == CL_DEVICE_TYPE) answer<cl_device_type>(value, CL_DEVICE_TYPE_GPU);
  // Groups of one work-item are those that other tests have built already.
  if (name == CL_DEVICE_MAX_WORK_GROUP_SIZE && !has("small groups")) answer<size_t>(value, 1);
  if (name == CL_DEVICE_AVAILABLE && has("unavailable")) answer<cl_bool>(value, CL_FALSE);
  if (name == CL_DEVICE_COMPILER_AVAILABLE && has("no compiler")) answer<cl_bool>(value, CL_FALSE);
  return code;
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device,
                                cl_kernel_work_group_info name, size_t size, void* value,
                                size_t* written) {
  const cl_int code =
      ORIGINAL(clGetKernelWorkGroupInfo)(kernel, device, name, size, value, written);
  if (name == CL_KERNEL_WORK_GROUP_SIZE && has("small groups")) answer<size_t>(value, 16);
  return code;
}

cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id* devices,
                      const char* flags, void(CL_CALLBACK* notify)(cl_program, void*), void* data) {
  if (has("build")) flags = "-Dkernel=broken";
  return ORIGINAL(clBuildProgram)(program, count, devices, flags, notify, data);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                              const size_t* offset, const size_t* items, const size_t* group,
                              cl_uint count, const cl_event* awaited, cl_event* event) {
  static std::atomic<int> launches = 0;
  if (has("launch") || (has("late launch") && ++launches > 100)) {
    return CL_MEM_OBJECT_ALLOCATION_FAILURE;
  }
  if (has("small groups") && *group > 16) return CL_INVALID_WORK_GROUP_SIZE;
  return ORIGINAL(clEnqueueNDRangeKernel)(queue, kernel, dimensions, offset, items, group, count,
                                          awaited, event);
}

cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool, size_t offset,
                           size_t size, void* to, cl_uint count, const cl_event* awaited,
                           cl_event* event) {
  const cl_int code = ORIGINAL(clEnqueueReadBuffer)(queue, buffer, CL_TRUE, offset, size, to, count,
                                                    awaited, event);
  auto* values = static_cast<float*>(to);
  if (has("nan")) *values = NAN;
  if (has("wrong")) std::rotate(values, values + 16, values + size / sizeof(float));
  return code;
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
