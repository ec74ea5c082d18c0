#include "chordcl/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>

namespace chordcl {
namespace {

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

std::string printable(std::string_view text) {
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
  const char* const last = digits.data() + digits.size();
  double seconds = 0;
  for (const char* first = digits.data();;) {
    double value = 0;
    const auto [end, error] = std::from_chars(first, last, value);
    seconds = seconds * 60 + value;
    if (error != std::errc() || !(value >= 0 && seconds <= kLatestTime)) return std::nullopt;
    if (end == last) return seconds;
    if (*end != ':') return std::nullopt;
    first = end + 1;
  }
}

}  // namespace chordcl
