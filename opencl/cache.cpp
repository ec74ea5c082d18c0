#include "opencl/cache.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <cstdlib>
#include <fstream>
#include <random>
#include <sstream>

namespace chordcl::opencl {

namespace fs = std::filesystem;

std::string fingerprint(std::string_view bytes) {
  return fmt::format("{:016x}", XXH3_64bits(bytes.data(), bytes.size()));
}

Cache Cache::of_user() {
  if (const char* base = std::getenv("XDG_CACHE_HOME"); base && *base == '/') {
    return Cache(fs::path(base) / "chordcl");
  }
  const char* home = std::getenv("HOME");
  return home && *home ? Cache(fs::path(home) / ".cache/chordcl") : Cache();
}

// A file is one line with the fingerprints of its key and its bytes, then the bytes.
std::optional<std::string> Cache::load(std::string_view key) const {
  if (!enabled()) return std::nullopt;
  const std::string name = fingerprint(key);
  std::ifstream file(folder_ / name, std::ios::binary);
  std::string seal;
  if (!std::getline(file, seal)) return std::nullopt;
  std::string bytes = (std::ostringstream() << file.rdbuf()).str();
  if (seal != name + fingerprint(bytes)) return std::nullopt;
  return bytes;
}

void Cache::store(std::string_view key, std::string_view bytes) const {
  if (!enabled()) return;
  std::error_code error;
  fs::create_directories(folder_, error);
  const std::string name = fingerprint(key);
  const fs::path draft = folder_ / fmt::format("{}.{}", name, std::random_device()());
  std::ofstream(draft, std::ios::binary) << name << fingerprint(bytes) << '\n' << bytes;
  fs::rename(draft, folder_ / name, error);
  if (error) fs::remove(draft, error);
}

// Each file is a line with its path, a line with its size, and its bytes.
bool Cache::load_files(std::string_view key, const fs::path& root) const {
  const std::optional entry = load(key);
  std::istringstream files(entry.value_or(""));
  std::size_t size = 0;
  for (std::string name; std::getline(files, name) && (files >> size).ignore();) {
    std::string bytes(size, 0);
    files.read(bytes.data(), static_cast<std::streamsize>(size));
    std::error_code error;
    fs::create_directories((root / name).parent_path(), error);
    std::ofstream(root / name, std::ios::binary) << bytes;
  }
  return entry.has_value();
}

void Cache::store_files(std::string_view key, const fs::path& root) const {
  std::ostringstream files;
  std::error_code missing;
  for (const fs::directory_entry& file : fs::recursive_directory_iterator(root, missing)) {
    if (!file.is_regular_file()) continue;
    files << fmt::format("{}\n{}\n", file.path().lexically_relative(root).string(),
                         file.file_size())
          << std::ifstream(file.path(), std::ios::binary).rdbuf();
  }
  store(key, files.str());
}

}  // namespace chordcl::opencl
