#pragma once

#include <cstring>
#include <type_traits>
#include <utility>

#include "device/device.hpp"

namespace chordcl::device {

/// Elements in a device's memory. Copies share them.
template <typename Element>
class Buffer {
  static_assert(std::is_trivially_copyable_v<Element>);

 public:
  /// The elements are undefined until they are written.
  Buffer(const Device& device, std::size_t size)
      : memory_(device.allocate(size * sizeof(Element), nullptr)), size_(size) {}
  /// A copy that kernels only read.
  Buffer(const Device& device, std::span<const Element> values)
      : memory_(device.allocate(values.size_bytes(), values.data())), size_(values.size()) {}
  Buffer(std::shared_ptr<Memory> memory, std::size_t size)
      : memory_(std::move(memory)), size_(size) {}

  Event write(Queue& queue, std::span<const Element> from) const {
    return queue.write(std::as_bytes(from), memory_);
  }
  Event read(Queue& queue, std::span<Element> to) const {
    return queue.read(memory_, std::as_writable_bytes(to));
  }

  [[nodiscard]] const std::shared_ptr<Memory>& memory() const { return memory_; }
  [[nodiscard]] std::size_t size() const { return size_; }

 private:
  std::shared_ptr<Memory> memory_;
  std::size_t size_;
};

/// How a kernel's parameter travels, and what the kernel receives.
template <typename Value>
struct Parameter {
  static_assert(std::is_trivially_copyable_v<Value> && sizeof(Value) <= sizeof(Argument::value));
  using Received = Value;
  static Argument pack(const Value& value) {
    Argument argument{.size = sizeof value};
    std::memcpy(argument.value.data(), &value, sizeof value);
    return argument;
  }
};

template <typename Element>
struct Parameter<Buffer<Element>> {
  using Received = void*;
  static Argument pack(const Buffer<Element>& buffer) { return {.memory = buffer.memory()}; }
};

/// A kernel that takes these buffers and plain values. Used by one thread at a time.
template <typename... Parameters>
class Kernel {
 public:
  Kernel(const Device& device, const std::string& name)
      : function_(device.function(name, sizeof...(Parameters))) {}

  Event launch(Queue& queue, std::size_t groups, const Parameters&... arguments) {
    return queue.launch(*function_, groups, {{Parameter<Parameters>::pack(arguments)...}, invoke});
  }

  [[nodiscard]] std::size_t group_size() const { return function_->group_size(); }

 private:
  template <typename Value>
  static Value unpack(const Argument& argument) {
    Value value;
    std::memcpy(&value, argument.value.data(), sizeof value);
    return value;
  }

  static void invoke(Entry entry, const Argument* arguments) {
    [&]<std::size_t... Index>(std::index_sequence<Index...>) {
      reinterpret_cast<void (*)(typename Parameter<Parameters>::Received...)>(entry)(
          unpack<typename Parameter<Parameters>::Received>(arguments[Index])...);
    }
    (std::index_sequence_for<Parameters...>());
  }

  std::unique_ptr<Function> function_;
};

}  // namespace chordcl::device
