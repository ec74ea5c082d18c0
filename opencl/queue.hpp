#pragma once

#include <span>
#include <type_traits>

#include "opencl/buffer.hpp"
#include "opencl/kernel.hpp"

namespace chordcl::opencl {

class Event {
 public:
  Event(Context context, cl::Event handle)
      : context_(std::move(context)), handle_(std::move(handle)) {}

  void wait() const;
  /// Waits, and gives the time on the device. The queue must be timed.
  [[nodiscard]] double seconds() const;

 private:
  Context context_;
  cl::Event handle_;
};

enum class Timing : std::uint8_t { Off, On };

/// Commands run in order, and no call waits for them: memory that a transfer uses must stay until
/// its event is over. The destructor waits for all.
class Queue {
 public:
  Queue(const Context& context, const Device& device, Timing timing = Timing::Off);
  Queue(const Queue&) = delete;
  Queue& operator=(const Queue&) = delete;
  ~Queue();

  template <typename Element>
  Event write(std::type_identity_t<std::span<const Element>> from, const Buffer<Element>& to) {
    return write_bytes(std::as_bytes(from), to.handle());
  }

  template <typename Element>
  Event read(const Buffer<Element>& from, std::type_identity_t<std::span<Element>> to) {
    return read_bytes(from.handle(), std::as_writable_bytes(to));
  }

  /// Runs `groups` work-groups of the size that the kernel requires, or of one work-item.
  template <typename... Arguments>
  Event launch(Kernel<Arguments...>& kernel, std::size_t groups,
               const std::type_identity_t<Arguments>&... arguments) {
    kernel.set(arguments...);
    return launch_groups(kernel, groups);
  }

  /// The same with the arguments that the kernel has.
  Event launch_groups(UntypedKernel& kernel, std::size_t groups);

  /// Makes the device start on the commands so far.
  void flush();

  [[nodiscard]] const Context& context() const { return context_; }
  [[nodiscard]] const cl::CommandQueue& handle() const { return handle_; }

 private:
  Event write_bytes(std::span<const std::byte> from, const cl::Buffer& to);
  Event read_bytes(const cl::Buffer& from, std::span<std::byte> to);

  Context context_;
  cl::CommandQueue handle_;
  bool on_pocl_;
};

/// Host memory that a GPU reads and writes directly, several times as fast as other memory.
/// The destructor waits for the queue.
template <typename Element>
class Pinned {
 public:
  Pinned(const Queue& queue, std::size_t size)
      : buffer_(queue.context(), size, CL_MEM_ALLOC_HOST_PTR), queue_(queue.handle()) {
    int code = 0;
    void* memory = queue_.enqueueMapBuffer(buffer_.handle(), CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                                           size * sizeof(Element), nullptr, nullptr, &code);
    check(code, "clEnqueueMapBuffer");
    elements_ = {static_cast<Element*>(memory), size};
  }
  Pinned(const Pinned&) = delete;
  Pinned& operator=(const Pinned&) = delete;
  ~Pinned() {
    queue_.enqueueUnmapMemObject(buffer_.handle(), elements_.data());
    queue_.finish();
  }

  [[nodiscard]] std::span<Element> elements() const { return elements_; }

 private:
  Buffer<Element> buffer_;
  cl::CommandQueue queue_;
  std::span<Element> elements_;
};

}  // namespace chordcl::opencl
