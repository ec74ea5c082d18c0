#include "opencl/program.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <sstream>

#include "opencl/error.hpp"

namespace chordcl::opencl {

namespace {

/// NVIDIA's compiler ignores `#line`, and names its places in the joined source "<kernel>:line".
std::string with_true_places(std::string log, std::span<const SourceFile> files) {
  constexpr std::string_view kJoined = "<kernel>:";
  for (auto at = log.find(kJoined); at != std::string::npos; at = log.find(kJoined, at + 1)) {
    char* end = nullptr;
    long line = std::strtol(&log[at + kJoined.size()], &end, 10);
    for (const auto& [name, text] : files) {
      // The directive before the file is a line too.
      const long lines = std::ranges::count(text, '\n') + 2;
      if (line <= lines) {
        log.replace(at, end - &log[at], fmt::format("{}:{}", name, line - 1));
        break;
      }
      line -= lines;
    }
  }
  return log;
}

}  // namespace

Program::Program(const Context& context, std::span<const SourceFile> files,
                 const BuildOptions& options)
    : context_(context) {
  std::string source;
  for (const auto& [name, text] : files) source += fmt::format("#line 1 \"{}\"\n{}\n", name, text);
  const std::string key = options.flags + "\n" + source;
  identity_ = fingerprint(context.devices().front().identity() + key);
  was_cached_ = load(options.cache, key, options.flags);
  if (was_cached_) return;
  if (options.on_building) options.on_building();
  compile(source, files, options.flags);
  if (options.cache.enabled()) store(options.cache, key);
}

std::vector<std::string> Program::kernel_names() const {
  std::istringstream list(trimmed(query<CL_PROGRAM_KERNEL_NAMES>(handle_, "clGetProgramInfo")));
  std::vector<std::string> names;
  for (std::string name; std::getline(list, name, ';');) names.push_back(name);
  return names;
}

std::optional<std::size_t> Program::exceeded_group_limit() const {
  std::optional<std::size_t> limit;
  for (const std::string& name : kernel_names()) {
    const auto kernel = create<cl::Kernel>("clCreateKernel", handle_, name.c_str());
    for (const Device& device : context_.devices()) {
      std::array<std::size_t, 3> required{};
      std::size_t allowed = 0;
      check(kernel.getWorkGroupInfo(device.handle, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, &required),
            "clGetKernelWorkGroupInfo");
      check(kernel.getWorkGroupInfo(device.handle, CL_KERNEL_WORK_GROUP_SIZE, &allowed),
            "clGetKernelWorkGroupInfo");
      if (allowed < required[0]) limit = std::min(allowed, limit.value_or(allowed));
    }
  }
  return limit;
}

// An entry is the log, a zero byte and the binary.
bool Program::load(const Cache& cache, const std::string& key, const std::string& flags) {
  std::vector<cl::Device> devices;
  cl::Program::Binaries binaries;
  for (const Device& device : context_.devices()) {
    const std::optional entry = cache.load(device.identity() + key);
    if (!entry) return false;
    log_ = entry->substr(0, entry->find('\0'));
    devices.push_back(device.handle);
    binaries.emplace_back(entry->data() + log_.size() + 1, entry->data() + entry->size());
  }
  int code = 0;
  handle_ = cl::Program(context_.handle(), devices, binaries, nullptr, &code);
  return code == CL_SUCCESS && handle_.build(flags.c_str()) == CL_SUCCESS;
}

void Program::compile(const std::string& source, std::span<const SourceFile> files,
                      const std::string& flags) {
  handle_ = create<cl::Program>("clCreateProgramWithSource", context_.handle(), source, false);
  const int code = handle_.build(flags.c_str());
  std::string logs;
  for (const auto& [device, log] : handle_.getBuildInfo<CL_PROGRAM_BUILD_LOG>()) {
    logs += trimmed(log) + "\n";
  }
  log_ = with_true_places(trimmed(logs), files);
  if (code != CL_SUCCESS) throw Error("clBuildProgram", code, log_);
}

void Program::store(const Cache& cache, const std::string& key) const {
  const auto binaries = query<CL_PROGRAM_BINARIES>(handle_, "clGetProgramInfo");
  for (std::size_t index = 0; index < binaries.size(); ++index) {
    cache.store(context_.devices().at(index).identity() + key,
                log_ + '\0' + std::string(binaries[index].begin(), binaries[index].end()));
  }
}

}  // namespace chordcl::opencl
