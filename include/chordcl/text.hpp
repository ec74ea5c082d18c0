#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace chordcl {

/// One line of valid UTF-8 that a terminal shows and does not obey: control characters become
/// spaces, and bytes that are not UTF-8 become U+FFFD.
std::string printable(std::string_view text);

/// `printable`, as the content of an XML or HTML element.
std::string xml_text(std::string_view text);

/// "1:05" or "1:02:05", with `decimals` digits for the fraction of a second.
std::string clock_time(double seconds, int decimals = 0);

/// Seconds from "75.5", "75,5" or "1:15.5".
std::optional<double> parse_time(std::string_view text);

}  // namespace chordcl
