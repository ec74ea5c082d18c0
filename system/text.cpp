#include "chordcl/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <locale>
#include <nlohmann/json.hpp>
#include <sstream>

#include "chordcl/errors.hpp"
#include "system/unicode.hpp"

namespace chordcl {
namespace {

bool is_plain(std::string_view text) {
  return std::ranges::all_of(text, [](char letter) { return letter >= ' ' && letter <= '~'; });
}

std::string valid_utf8(std::string_view text) {
  using nlohmann::json;
  return json::parse(json(text).dump(-1, ' ', false, json::error_handler_t::replace));
}

/// The length of the control character at the start of `text`, or 0.
std::size_t control_length(std::string_view text) {
  const auto between = [&](std::string_view first, std::string_view last) {
    return text >= first && text.substr(0, last.size()) <= last;
  };
  if (between("", "\x1f") || text.starts_with('\x7f')) return 1;
  if (between("\xc2\x80", "\xc2\x9f")) return 2;
  // Line separators and overrides of direction (U+2028 to U+202E); U+FFFE and U+FFFF, which XML
  // bans.
  if (between("\xe2\x80\xa8", "\xe2\x80\xae") || between("\xef\xbf\xbe", "\xef\xbf\xbf")) return 3;
  return 0;
}

}  // namespace

std::vector<std::string_view> split_lines(std::string_view text) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  const char ending = text.find('\n') == text.npos ? '\r' : '\n';
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find(ending));
    lines.push_back(line.substr(0, line.find_last_not_of('\r') + 1));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
  return lines;
}

void require_utf8(std::string_view text) {
  const auto is_text = [](std::string_view part) {
    return part.find('\0') == part.npos && valid_utf8(part) == part;
  };
  if (is_text(text)) return;
  const std::vector<std::string_view> lines = split_lines(text);
  throw FormatError(fmt::format("line {}: not UTF-8 text: save it as UTF-8",
                                std::ranges::find_if_not(lines, is_text) - lines.begin() + 1));
}

std::string_view trimmed(std::string_view text) {
  text = text.substr(0, text.find_last_not_of(" \t") + 1);
  return text.substr(std::min(text.find_first_not_of(" \t"), text.size()));
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) letter = letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
  return lower;
}

int display_width(std::string_view text) {
  if (is_plain(text)) return static_cast<int>(text.size());
  int width = 0;
  for (const auto& [code, bytes] : system::characters_of(text)) {
    // fmt knows which characters are wide, and pads only the others to two columns.
    const std::string_view first = bytes.substr(0, code < 0x80      ? 1
                                                   : code < 0x800   ? 2
                                                   : code < 0x10000 ? 3
                                                                    : 4);
    width += fmt::format("{:2}", first).size() > first.size() ? 1 : 2;
  }
  return width;
}

std::string printable(std::string_view text) {
  if (is_plain(text)) return std::string(text);
  const std::string valid = valid_utf8(text);
  std::string line;
  for (std::string_view rest = valid; !rest.empty();) {
    const std::size_t control = control_length(rest);
    line += control > 0 ? ' ' : rest.front();
    rest.remove_prefix(control > 0 ? control : 1);
  }
  return line;
}

std::string xml_text(std::string_view text) {
  std::string escaped;
  for (const char c : printable(text)) {
    escaped += c == '&' ? "&amp;" : c == '<' ? "&lt;" : c == '>' ? "&gt;" : std::string{c};
  }
  return escaped;
}

std::string clock_time(double seconds, int decimals) {
  const long scale = std::lround(std::pow(10, decimals));
  const long ticks = std::lround(seconds * static_cast<double>(scale));
  const long whole = ticks / scale;
  const std::string clock =
      whole < 3600 ? fmt::format("{}:{:02}", whole / 60, whole % 60)
                   : fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
  return decimals == 0 ? clock : fmt::format("{}.{:0{}}", clock, ticks % scale, decimals);
}

std::optional<double> parse_time(std::string_view text) {
  constexpr double kLatestTime = 1e9;
  std::string digits(text);
  std::ranges::replace(digits, ',', '.');
  // Not every standard library's `from_chars` reads a fraction.
  std::istringstream parts(digits);
  parts.imbue(std::locale::classic());
  double seconds = 0;
  for (double value = 0; parts >> std::noskipws >> value;) {
    seconds = seconds * 60 + value;
    if (!(value >= 0 && seconds <= kLatestTime)) break;
    if (parts.eof()) return seconds;
    if (parts.get() != ':') break;
  }
  return std::nullopt;
}

}  // namespace chordcl
