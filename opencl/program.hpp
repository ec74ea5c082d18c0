#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "opencl/cache.hpp"
#include "opencl/context.hpp"

namespace chordcl::opencl {

struct SourceFile {
  std::string_view name;
  std::string_view text;
};

struct BuildOptions {
  std::string flags = {};
  /// Keeps the binaries, keyed by device, driver, source and flags.
  Cache cache = {};
  /// Called before the compiler runs, and so not when the cache has the program.
  std::function<void()> on_building = {};
};

/// Kernels built for all of a context's devices.
class Program {
 public:
  /// The files are joined in order. A failure throws with the whole log, in which each file has
  /// its own name and line numbers.
  Program(const Context& context, std::span<const SourceFile> files,
          const BuildOptions& options = {});

  /// What the compiler said when it built the source, in this run or an earlier one.
  [[nodiscard]] const std::string& log() const { return log_; }
  [[nodiscard]] std::vector<std::string> kernel_names() const;
  /// The smallest limit of a kernel that requires larger groups than it can have, if there is one.
  [[nodiscard]] std::optional<std::size_t> exceeded_group_limit() const;
  /// The key of the first device's binary in the cache.
  [[nodiscard]] const std::string& identity() const { return identity_; }
  [[nodiscard]] bool was_cached() const { return was_cached_; }

  [[nodiscard]] const Context& context() const { return context_; }
  [[nodiscard]] const cl::Program& handle() const { return handle_; }

 private:
  bool load(const Cache& cache, const std::string& key, const std::string& flags);
  void compile(const std::string& source, std::span<const SourceFile> files,
               const std::string& flags);
  void store(const Cache& cache, const std::string& key) const;

  Context context_;
  cl::Program handle_;
  std::string log_;
  std::string identity_;
  bool was_cached_ = false;
};

}  // namespace chordcl::opencl
