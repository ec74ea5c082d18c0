#include "builtin/builtin.hpp"

#include <algorithm>
#include <cstring>

#include "builtin/pool.hpp"
#include "chordcl/errors.hpp"
#include "system/cores.hpp"
#include "system/pages.hpp"

namespace {
thread_local std::size_t running_group = 0;
}

/// The kernels' `get_group_id`.
extern "C" std::size_t chordcl_group() { return running_group; }

namespace chordcl::builtin {
namespace {

#if defined(__x86_64__)
constexpr std::array kLevels{"SSE2", "AVX2", "AVX-512", "AVX-512 VNNI"};

/// Each level must have what cmake/builtin.cmake lets the compiler use.
int processor_level() {
  __builtin_cpu_init();
  if (__builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
      __builtin_cpu_supports("avx512bw")) {
    return __builtin_cpu_supports("avx512vnni") ? 3 : 2;
  }
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") ? 1 : 0;
}
#else
#if defined(__aarch64__)
constexpr std::array kLevels{"NEON"};
#elif defined(__wasm__)
constexpr std::array kLevels{"WebAssembly SIMD"};
#else
constexpr std::array kLevels{"generic"};
#endif
int processor_level() { return 0; }
#endif

/// A pipeline's buffers are made one after another and die together, so they share large pages.
std::shared_ptr<void> allocate_bytes(std::size_t size) {
  constexpr std::size_t kRegion = 8 << 20, kAlignment = 64;
  if (size > kRegion / 2) return system::allocate_pages(size);
  thread_local std::weak_ptr<void> open_region;
  thread_local std::size_t used = 0;
  std::shared_ptr region = open_region.lock();
  if (!region || used + size > kRegion) {
    open_region = region = system::allocate_pages(kRegion);
    used = 0;
  }
  void* bytes = static_cast<std::byte*>(region.get()) + used;
  used += (size + kAlignment - 1) / kAlignment * kAlignment;
  return {region, bytes};
}

struct HostMemory final : device::Memory {
  explicit HostMemory(std::shared_ptr<void> bytes) : owner(std::move(bytes)) {}

  std::shared_ptr<void> owner;
};

void* address_of(const std::shared_ptr<device::Memory>& memory) {
  return static_cast<HostMemory&>(*memory).owner.get();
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
    const std::shared_ptr memory = allocate_bytes(size);
    return {memory.get(), [this, memory](void*) { tasks_.finish(); }};
  }

 private:
  TaskList tasks_;
};

class HostDevice final : public device::Device {
 public:
  explicit HostDevice(const Code& code) : code_(code) {}

  [[nodiscard]] std::shared_ptr<device::Memory> allocate(std::size_t size,
                                                         const void* values) const override {
    const std::shared_ptr memory = allocate_bytes(size);
    if (values) std::memcpy(memory.get(), values, size);
    return std::make_shared<HostMemory>(memory);
  }

  [[nodiscard]] std::shared_ptr<device::Memory> refer_to(
      std::span<const std::byte> lasting) const override {
    const std::shared_ptr<void> unowned(const_cast<std::byte*>(lasting.data()), [](void*) {});
    return std::make_shared<HostMemory>(unowned);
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
                          .driver = kLevels.at(processor_level()),
                          .compute_units = system::usable_cores(),
                          .memory_bytes = system::memory_bytes()};
  return {"Built in", device.vendor, device.version, "compiled ahead of time", {}, {device}};
}

const char* name_of(const Code& code) { return kLevels.at(code.level); }

const Code& choose_code(std::span<const Code> program, int highest_level) {
  for (const Code& code : program) {
    if (code.level <= std::min(highest_level, processor_level())) return code;
  }
  throw DeviceError("this build has no built-in device: Clang was not found");
}

std::unique_ptr<device::Device> start(const Code& code) {
  return std::make_unique<HostDevice>(code);
}

}  // namespace chordcl::builtin
