#pragma once

#include <span>
#include <type_traits>

#include "opencl/context.hpp"
#include "opencl/error.hpp"

namespace chordcl::opencl {

/// Elements in a device's memory. Copies share them.
template <typename Element>
class Buffer {
  static_assert(std::is_trivially_copyable_v<Element>);

 public:
  /// The elements are undefined until they are written.
  Buffer(const Context& context, std::size_t size, cl_mem_flags flags = CL_MEM_READ_WRITE)
      : Buffer(context, size, flags, nullptr) {}
  /// A copy that kernels only read.
  Buffer(const Context& context, std::span<const Element> values)
      : Buffer(context, values.size(), CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR,
               const_cast<Element*>(values.data())) {}

  [[nodiscard]] const cl::Buffer& handle() const { return handle_; }
  [[nodiscard]] std::size_t size() const { return size_; }

 private:
  Buffer(const Context& context, std::size_t size, cl_mem_flags flags, void* values)
      : context_(context),
        handle_(create<cl::Buffer>("clCreateBuffer", context.handle(), flags,
                                   size * sizeof(Element), values)),
        size_(size) {}

  Context context_;
  cl::Buffer handle_;
  std::size_t size_;
};

}  // namespace chordcl::opencl
