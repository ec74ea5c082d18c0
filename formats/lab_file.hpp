#pragma once

#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include "chordcl/music/compare.hpp"

namespace chordcl::formats {

/// Reads lines of start, end and chord as people save them. The result is in order, without gaps
/// and not empty. Throws `std::runtime_error` with the line and the cause.
std::vector<music::TimedLabel> parse_lab(std::string_view text);

/// The same for a file, whose name the error then has too.
std::vector<music::TimedLabel> read_lab(const std::filesystem::path& path);

}  // namespace chordcl::formats
