#include "opencl/backend.hpp"

#include "opencl/drivers.hpp"

namespace chordcl::opencl {
namespace {

struct DriverMemory final : device::Memory {
  explicit DriverMemory(Buffer<std::byte> bytes) : buffer(std::move(bytes)) {}

  Buffer<std::byte> buffer;
};

struct DriverCommand final : device::Command {
  explicit DriverCommand(Event launched) : event(std::move(launched)) {}
  void wait() override { event.wait(); }
  double seconds() override { return event.seconds(); }

  Event event;
};

class DriverFunction final : public device::Function, public UntypedKernel {
 public:
  DriverFunction(const Program& program, const std::string& name, unsigned parameters)
      : UntypedKernel(program, name, parameters) {}

  [[nodiscard]] std::size_t group_size() const override { return UntypedKernel::group_size(); }

  void set(std::span<const device::Argument> arguments) {
    for (unsigned index = 0; const auto& [memory, value, size] : arguments) {
      memory ? set_argument(index, native(*memory)) : set_bytes(index, size, value.data());
      ++index;
    }
  }
};

struct DriverQueue final : device::Queue {
  DriverQueue(const Context& context, Timing timing)
      : queue(context, context.devices().front(), timing) {}

  device::Event write(std::span<const std::byte> from,
                      const std::shared_ptr<device::Memory>& to) override {
    return as_event(queue.write(from, native(*to)));
  }

  device::Event read(const std::shared_ptr<device::Memory>& from,
                     std::span<std::byte> to) override {
    return as_event(queue.read(native(*from), to));
  }

  device::Event launch(device::Function& function, std::size_t groups, device::Call call) override {
    auto& kernel = static_cast<DriverFunction&>(function);
    kernel.set(call.arguments);
    return as_event(queue.launch_groups(kernel, groups));
  }

  void flush() override { queue.flush(); }

  std::shared_ptr<void> pin(std::size_t size) override {
    const auto pinned = std::make_shared<Pinned<std::byte>>(queue, size);
    return {pinned, pinned->elements().data()};
  }

  opencl::Queue queue;
};

class DriverDevice final : public device::Device {
 public:
  explicit DriverDevice(Program program) : program_(std::move(program)) {}

  [[nodiscard]] std::shared_ptr<device::Memory> allocate(std::size_t size,
                                                         const void* values) const override {
    const Context& context = program_.context();
    return std::make_shared<DriverMemory>(
        values ? Buffer<std::byte>(context, {static_cast<const std::byte*>(values), size})
               : Buffer<std::byte>(context, size));
  }

  [[nodiscard]] std::unique_ptr<device::Function> function(const std::string& name,
                                                           unsigned parameters) const override {
    return std::make_unique<DriverFunction>(program_, name, parameters);
  }

  [[nodiscard]] std::unique_ptr<device::Queue> queue(bool timed) const override {
    claim_drivers();
    return std::make_unique<DriverQueue>(program_.context(), timed ? Timing::On : Timing::Off);
  }

 private:
  Program program_;
};

}  // namespace

std::unique_ptr<device::Device> as_device(const Program& program) {
  return std::make_unique<DriverDevice>(program);
}

Queue& native(device::Queue& queue) { return static_cast<DriverQueue&>(queue).queue; }

const Buffer<std::byte>& native(const device::Memory& memory) {
  return static_cast<const DriverMemory&>(memory).buffer;
}

device::Event as_event(Event event) { return std::make_shared<DriverCommand>(std::move(event)); }

}  // namespace chordcl::opencl
