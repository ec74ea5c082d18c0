#include "system/input_file.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <string>
#include <system_error>

#include "chordcl/inputs.hpp"

namespace chordcl::system {
namespace {

[[noreturn]] void throw_system_error(int code) {
  throw std::runtime_error(std::generic_category().message(code));
}

int close_unless_stdin(std::FILE* file) { return file == stdin ? 0 : std::fclose(file); }

}  // namespace

InputFile::InputFile(const std::filesystem::path& path)
    : InputFile(path == "-" ? stdin : std::fopen(path.c_str(), "rbe")) {}

InputFile InputFile::temporary() { return InputFile(std::tmpfile()); }

InputFile::InputFile(std::FILE* file) : file_(file, close_unless_stdin) {
  struct stat status {};
  if (!file_ || fstat(fileno(file), &status) != 0) throw_system_error(errno);
  if (S_ISREG(status.st_mode)) size_ = status.st_size;
}

std::size_t InputFile::read(std::span<char> bytes) noexcept {
  if (std::feof(file_.get()) != 0) return 0;
  const std::size_t done = std::fread(bytes.data(), 1, bytes.size(), file_.get());
  if (std::ferror(file_.get()) != 0) error_ = errno;
  return done;
}

std::size_t InputFile::read_at(std::int64_t offset, std::span<char> bytes) noexcept {
  if (offset >= size_) return 0;
  const ssize_t done = pread(fileno(file_.get()), bytes.data(), bytes.size(), offset);
  if (done < 0) error_ = errno;
  return std::max<ssize_t>(done, 0);
}

void InputFile::check() const {
  if (error_ != 0) throw_system_error(error_);
}

void InputFile::append(std::span<const char> bytes) {
  const std::size_t done = std::fwrite(bytes.data(), 1, bytes.size(), file_.get());
  if (done < bytes.size() || std::fflush(file_.get()) != 0) throw_system_error(errno);
  *size_ += std::ssize(bytes);
}

std::filesystem::path InputFile::reopening_path() const {
  return "/dev/fd/" + std::to_string(fileno(file_.get()));
}

}  // namespace chordcl::system

std::optional<chordcl::FileIdentity> chordcl::file_identity(const std::filesystem::path& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return std::nullopt;
  return FileIdentity(status.st_dev, status.st_ino);
}
