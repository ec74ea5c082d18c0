#include "builtin/builtin.hpp"

#include <algorithm>
#include <cstring>
#include <new>

#include "builtin/pool.hpp"
#include "chordcl/errors.hpp"
#include "system/cores.hpp"

namespace {
thread_local std::size_t running_group = 0;
}

/// The kernels' `get_group_id`.
extern "C" std::size_t chordcl_group() { return running_group; }

namespace chordcl::builtin {
namespace {

struct Vectors {
  int bits;
  const char* name;
};

/// They must have what cmake/builtin.cmake lets the compiler use.
Vectors widest_vectors() {
#if defined(__x86_64__)
  __builtin_cpu_init();
  if (__builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
      __builtin_cpu_supports("avx512bw")) {
    return {512, "AVX-512"};
  }
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) return {256, "AVX2"};
  return {128, "SSE2"};
#elif defined(__aarch64__)
  return {128, "NEON"};
#elif defined(__wasm__)
  return {128, "WebAssembly SIMD"};
#else
  return {128, "generic"};
#endif
}

class HostMemory final : public device::Memory {
 public:
  explicit HostMemory(std::size_t size) : address(operator new(size, kAlignment)) {}
  HostMemory(const HostMemory&) = delete;
  HostMemory& operator=(const HostMemory&) = delete;
  ~HostMemory() override { operator delete(address, kAlignment); }

  void* const address;

 private:
  static constexpr std::align_val_t kAlignment{64};
};

void* address_of(const std::shared_ptr<device::Memory>& memory) {
  return static_cast<HostMemory&>(*memory).address;
}

struct HostFunction final : device::Function {
  explicit HostFunction(device::Entry compiled) : entry(compiled) {}
  [[nodiscard]] std::size_t group_size() const override { return 1; }

  device::Entry entry;
};

class HostQueue final : public device::Queue {
 public:
  device::Event write(std::span<const std::byte> from,
                      const std::shared_ptr<device::Memory>& to) override {
    return tasks_.add(1,
                      [=](std::size_t) { std::memcpy(address_of(to), from.data(), from.size()); });
  }

  device::Event read(const std::shared_ptr<device::Memory>& from,
                     std::span<std::byte> to) override {
    return tasks_.add(1, [=](std::size_t) { std::memcpy(to.data(), address_of(from), to.size()); });
  }

  device::Event launch(device::Function& function, std::size_t groups, device::Call call) override {
    for (device::Argument& argument : call.arguments) {
      if (!argument.memory) continue;
      const void* address = address_of(argument.memory);
      std::memcpy(argument.value.data(), &address, sizeof address);
    }
    const device::Entry entry = static_cast<HostFunction&>(function).entry;
    return tasks_.add(groups, [entry, kept = std::move(call)](std::size_t group) {
      running_group = group;
      kept.invoke(entry, kept.arguments.data());
    });
  }

  void flush() override { tasks_.call_helpers(); }

  std::shared_ptr<void> pin(std::size_t size) override {
    const auto memory = std::make_shared<HostMemory>(size);
    return {memory->address, [this, memory](void*) { tasks_.finish(); }};
  }

 private:
  TaskList tasks_;
};

class HostDevice final : public device::Device {
 public:
  explicit HostDevice(const Code& code) : code_(code) {}

  [[nodiscard]] std::shared_ptr<device::Memory> allocate(std::size_t size,
                                                         const void* values) const override {
    auto memory = std::make_shared<HostMemory>(size);
    if (values) std::memcpy(memory->address, values, size);
    return memory;
  }

  [[nodiscard]] std::unique_ptr<device::Function> function(const std::string& name,
                                                           unsigned) const override {
    const auto kernel = std::ranges::find(code_.kernels, name, &Code::Kernel::name);
    if (kernel == code_.kernels.end()) throw DeviceError("no built-in kernel is named " + name);
    return std::make_unique<HostFunction>(kernel->entry);
  }

  [[nodiscard]] std::unique_ptr<device::Queue> queue(bool) const override {
    return std::make_unique<HostQueue>();
  }

 private:
  Code code_;
};

}  // namespace

bool exists() {
#ifdef CHORDCL_HAS_CLANG
  return true;
#else
  return false;
#endif
}

PlatformInfo describe() {
  const DeviceInfo device{.type = DeviceType::Cpu,
                          .name = std::string(kBuiltinDevice),
                          .vendor = "chordcl",
                          .version = "OpenCL C 1.2",
                          .driver = widest_vectors().name,
                          .compute_units = system::usable_cores(),
                          .memory_bytes = system::memory_bytes()};
  return {"Built in", device.vendor, device.version, "compiled ahead of time", {}, {device}};
}

const Code& choose_code(std::span<const Code> program, int most_bits) {
  const int bits = std::min(most_bits, widest_vectors().bits);
  for (const Code& code : program) {
    if (code.vector_bits <= bits) return code;
  }
  throw DeviceError("this build has no built-in device: Clang was not found");
}

std::unique_ptr<device::Device> start(const Code& code) {
  return std::make_unique<HostDevice>(code);
}

}  // namespace chordcl::builtin
