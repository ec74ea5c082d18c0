#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <vector>

/// What a device must offer, in bytes. The stages use it through the types of device/typed.hpp.
/// Every failure is a `DeviceError`.
namespace chordcl::device {

/// Bytes on the device.
class Memory {
 public:
  virtual ~Memory() = default;
};

class Function {
 public:
  virtual ~Function() = default;
  [[nodiscard]] virtual std::size_t group_size() const = 0;
};

class Command {
 public:
  virtual ~Command() = default;
  virtual void wait() = 0;
  /// Waits, and gives the time on the device. The queue must be timed.
  virtual double seconds() = 0;
};
using Event = std::shared_ptr<Command>;

/// Memory, or else a plain value.
struct Argument {
  std::shared_ptr<Memory> memory = {};
  std::array<std::byte, 64> value = {};
  std::size_t size = 0;
};

/// A kernel that is a function of this process, whatever its parameters.
using Entry = void (*)();

struct Call {
  std::vector<Argument> arguments;
  /// Calls an entry with the arguments' values, in which addresses must stand for memory.
  void (*invoke)(Entry, const Argument*);
};

/// Commands run in order, and no call waits for them: host memory that a transfer uses must stay
/// until its event is over. The destructor waits for all. Used by one thread at a time.
class Queue {
 public:
  virtual ~Queue() = default;
  virtual Event write(std::span<const std::byte> from, const std::shared_ptr<Memory>& to) = 0;
  virtual Event read(const std::shared_ptr<Memory>& from, std::span<std::byte> to) = 0;
  virtual Event launch(Function& function, std::size_t groups, Call call) = 0;
  /// Makes the device start on the commands so far.
  virtual void flush() = 0;
  /// Host memory for quick transfers. It must be released before the queue, and then waits for it.
  virtual std::shared_ptr<void> pin(std::size_t size) = 0;
};

/// A device with one program's kernels. Any number of threads may share it.
class Device {
 public:
  virtual ~Device() = default;
  /// With `values` it holds a copy that kernels only read.
  [[nodiscard]] virtual std::shared_ptr<Memory> allocate(std::size_t size,
                                                         const void* values) const = 0;
  /// Bytes that kernels only read, and that outlast the memory: they need not be copied.
  [[nodiscard]] virtual std::shared_ptr<Memory> refer_to(std::span<const std::byte> lasting) const {
    return allocate(lasting.size(), lasting.data());
  }
  [[nodiscard]] virtual std::unique_ptr<Function> function(const std::string& name,
                                                           unsigned parameters) const = 0;
  [[nodiscard]] virtual std::unique_ptr<Queue> queue(bool timed) const = 0;
};

}  // namespace chordcl::device
