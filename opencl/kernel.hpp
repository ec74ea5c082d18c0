#pragma once

#include <string>
#include <type_traits>

#include "opencl/buffer.hpp"
#include "opencl/program.hpp"

namespace chordcl::opencl {

class UntypedKernel {
 public:
  [[nodiscard]] const cl::Kernel& handle() const { return handle_; }
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::size_t group_size() const { return group_size_; }

 protected:
  UntypedKernel(const Program& program, std::string name, unsigned arguments);

  template <typename Value>
  void set_argument(unsigned index, const Value& value) {
    if constexpr (requires { value.handle(); }) {
      set_argument(index, value.handle()());
    } else {
      static_assert(std::is_trivially_copyable_v<Value>);
      set_bytes(index, sizeof(Value), &value);  // NOLINT(bugprone-sizeof-expression): handles.
    }
  }

  void set_bytes(unsigned index, std::size_t size, const void* value);

 private:
  friend class Queue;

  Context context_;
  cl::Kernel handle_;
  std::string name_;
  std::size_t group_size_ = 1;
  std::size_t most_groups_ = 0;
};

/// A kernel that takes these buffers, samplers and plain values. Used by one thread at a time.
template <typename... Arguments>
class Kernel : public UntypedKernel {
 public:
  /// An unknown name throws with the known ones.
  Kernel(const Program& program, std::string name)
      : UntypedKernel(program, std::move(name), sizeof...(Arguments)) {}

  void set(const Arguments&... arguments) {
    [[maybe_unused]] unsigned index = 0;
    (set_argument(index++, arguments), ...);
  }
};

}  // namespace chordcl::opencl
