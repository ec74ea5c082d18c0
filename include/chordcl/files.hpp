#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "chordcl/errors.hpp"
#include "chordcl/text.hpp"

namespace chordcl {

/// A whole file, or standard input for "-".
std::string read_file(const std::filesystem::path& path);

/// Creates the file's folders, and replaces it in one step: nobody sees a part of it.
void write_file(const std::filesystem::path& path, std::string_view content);

/// Throws now what `write_file` would throw later for want of a folder or of permission.
void check_writable(const std::filesystem::path& path);

/// Whether two paths lead to one file, which need not exist yet.
bool is_same_file(const std::filesystem::path& first, const std::filesystem::path& second);

void write_standard_output(std::string_view content);

/// Waits for the files being written, and lets no other begin. For a process about to end.
void stop_writing_files();

}  // namespace chordcl
