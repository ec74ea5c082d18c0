#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace chordcl {

/// Lines that end in LF, CRLF, or CR throughout, after any byte-order mark.
std::vector<std::string_view> split_lines(std::string_view text);

/// Throws `FormatError` with the first line that is not UTF-8 text.
void require_utf8(std::string_view text);

/// Without blanks and tabs at either end.
std::string_view trimmed(std::string_view text);

/// With A to Z made small.
std::string lower_case(std::string_view text);

/// The columns that it fills in a terminal: none for an accent, two for a wide character.
int display_width(std::string_view text);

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
