#include "opencl/kernel.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace chordcl::opencl {

UntypedKernel::UntypedKernel(const Program& program, std::string name, unsigned arguments)
    : context_(program.context()), name_(std::move(name)) {
  const std::string call = "clCreateKernel of " + name_;
  int code = 0;
  handle_ = cl::Kernel(program.handle(), name_.c_str(), &code);
  if (code == CL_INVALID_KERNEL_NAME) {
    throw Error(call, code,
                fmt::format("the kernels are: {}", fmt::join(program.kernel_names(), ", ")));
  }
  check(code, call);
  if (const unsigned declared = query<CL_KERNEL_NUM_ARGS>(handle_, "clGetKernelInfo");
      declared != arguments) {
    throw Error(call, CL_INVALID_KERNEL_ARGS,
                fmt::format("it takes {} arguments, not {}", declared, arguments));
  }
  const auto required = handle_.getWorkGroupInfo<CL_KERNEL_COMPILE_WORK_GROUP_SIZE>(
      context_.devices().front().handle, &code);
  check(code, "clGetKernelWorkGroupInfo");
  group_size_ = std::max<std::size_t>(required[0], 1);
}

void UntypedKernel::set_bytes(unsigned index, std::size_t size, const void* value) {
  if (const int code = handle_.setArg(index, size, value); code != CL_SUCCESS) {
    throw Error(fmt::format("clSetKernelArg {} of {}", index, name_), code);
  }
}

}  // namespace chordcl::opencl
