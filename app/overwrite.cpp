#include "overwrite.hpp"

#include <algorithm>
#include <fstream>

#include "chordcl/files.hpp"
#include "console.hpp"

namespace chordcl::app {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kPageHead = 512;

bool holds_anything(const fs::path& file) {
  std::error_code missing;
  // /dev/stdout is appended to, also where it leads to a file.
  return file != "/dev/stdout" && fs::is_regular_file(file, missing) &&
         fs::file_size(file, missing) > 0;
}

std::string first_bytes(const fs::path& file, std::size_t count) {
  std::string bytes(count, '\0');
  std::ifstream stream(file, std::ios::binary);
  stream.read(bytes.data(), std::ssize(bytes));
  bytes.resize(stream.gcount());
  return bytes;
}

bool is_own_page(std::string_view content) {
  return content.starts_with("<!doctype html>") &&
         content.substr(0, kPageHead).find(R"(<meta name="generator" content="chordcl">)") !=
             std::string_view::npos;
}

bool is_read_only(const fs::path& file) {
  std::error_code missing;
  return (fs::status(file, missing).permissions() & fs::perms::owner_write) == fs::perms::none;
}

}  // namespace

void Overwrite::write(const fs::path& file, std::string_view content) {
  if (holds_anything(file)) {
    const std::string old = first_bytes(file, std::max(content.size() + 1, kPageHead));
    if (old == content) {
      // For make, and whatever else goes by dates.
      std::error_code not_ours;
      return fs::last_write_time(file, fs::file_time_type::clock::now(), not_ours);
    }
    if (!is_own_page(old) || !is_own_page(content) || is_read_only(file)) require_consent(file);
  }
  write_file(file, content);
}

void Overwrite::require_free(const fs::path& file) {
  if (holds_anything(file)) require_consent(file);
}

void Overwrite::require_consent(const fs::path& file) {
  const std::scoped_lock lock(mutex_);
  if (force_) return;
  const std::string answer =
      lower_case(ask(file.string() + " exists. Replace it? [y/N/all]").value_or(""));
  force_ = answer == "a" || answer == "all";
  if (force_ || answer == "y" || answer == "yes") return;
  throw FileError(file, "the file that is there was kept; --force replaces it");
}

}  // namespace chordcl::app
