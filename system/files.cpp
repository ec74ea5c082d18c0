#include "chordcl/files.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <memory>
#include <random>
#include <shared_mutex>

namespace chordcl {
namespace {

namespace fs = std::filesystem;

/// A list of a million files is a tenth of this.
constexpr std::size_t kLargestText = 1 << 30;

std::shared_mutex writing_files;

std::error_code last_error() { return {errno, std::generic_category()}; }

/// Child processes do not inherit it.
std::FILE* open_stream(const fs::path& path, const std::string& mode) {
#ifdef _WIN32
  // Its C library knows no "x".
  return _wfopen(path.c_str(), fs::path(mode.substr(0, 2) + "N").c_str());
#else
  return std::fopen(path.c_str(), (mode + "e").c_str());
#endif
}

std::error_code write_stream(std::FILE* stream, std::string_view content) {
  const bool written = std::fwrite(content.data(), 1, content.size(), stream) == content.size();
  return written && std::fflush(stream) == 0 ? std::error_code() : last_error();
}

std::error_code write_in_place(const fs::path& path, const char* mode, std::string_view content) {
  std::FILE* stream = open_stream(path, mode);
  if (stream == nullptr) return last_error();
  const std::error_code error = write_stream(stream, content);
  return std::fclose(stream) != 0 && !error ? last_error() : error;
}

std::error_code write_and_rename(const fs::path& path, std::string_view content) {
  std::error_code error;
  const fs::path target = fs::weakly_canonical(fs::absolute(path), error);
  if (!error) fs::create_directories(target.parent_path(), error);
  if (error) return error;

  // Random, because other machines may write to the same folder.
  thread_local std::mt19937_64 random(std::random_device{}());
  const fs::path draft = target.parent_path() / fmt::format(".chordcl-{:016x}.tmp", random());
  const std::shared_lock lock(writing_files);
  error = write_in_place(draft, "wbx", content);
  std::error_code ignored;
  if (const fs::file_status old = fs::status(target, ignored); fs::exists(old)) {
    fs::permissions(draft, old.permissions(), ignored);
  }
  if (!error) fs::rename(draft, target, error);
  if (error) fs::remove(draft, ignored);
  return error;
}

}  // namespace

std::string read_file(const fs::path& path) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(
      path == "-" ? fdopen(dup(STDIN_FILENO), "rb") : open_stream(path, "rb"), std::fclose);
  if (!file) throw FileError(path, last_error().message());
  std::string text;
  std::string chunk(1 << 16, '\0');
  while (const std::size_t count = std::fread(chunk.data(), 1, chunk.size(), file.get())) {
    text.append(chunk, 0, count);
    if (text.size() > kLargestText) throw FileError(path, "larger than the limit of 1 GiB");
  }
  if (std::ferror(file.get()) != 0) throw FileError(path, last_error().message());
  return text;
}

void write_file(const fs::path& path, std::string_view content) {
  std::error_code error;
  // A device or a pipe must not be replaced, nor what /dev/stdout leads to.
  const bool is_stream = fs::is_other(path, error) || path == "/dev/stdout";
  error = is_stream ? write_in_place(path, "ab", content) : write_and_rename(path, content);
  if (error) throw FileError(path, "cannot write: " + error.message());
}

void check_writable(const fs::path& path) {
  std::error_code error;
  if (fs::is_other(path, error)) return;
  const fs::path folder = fs::absolute(path).parent_path();
  fs::create_directories(folder, error);
  if (!error && access(folder.string().c_str(), W_OK) != 0) error = last_error();
  if (error) throw FileError(path, "cannot write: " + error.message());
}

bool is_same_file(const fs::path& first, const fs::path& second) {
  std::error_code missing;
  return fs::equivalent(first, second, missing) ||
         fs::absolute(first, missing).lexically_normal() ==
             fs::absolute(second, missing).lexically_normal();
}

void write_standard_output(std::string_view content) {
  if (const std::error_code error = write_stream(stdout, content)) {
    throw FileError("standard output", "cannot write: " + error.message());
  }
}

void stop_writing_files() { writing_files.lock(); }

}  // namespace chordcl
