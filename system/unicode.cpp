#include "system/unicode.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <utility>

namespace chordcl::system {
namespace {

constexpr char32_t kJoiner = 0x200D;

/// The marks that take no room of their own, in the scripts that have the most singers.
constexpr std::array<std::pair<char32_t, char32_t>, 21> kMarks{{
    {0x0300, 0x036F},   {0x0483, 0x0489}, {0x0591, 0x05BD}, {0x0610, 0x061A}, {0x064B, 0x065F},
    {0x0900, 0x0902},   {0x093C, 0x093C}, {0x0941, 0x0948}, {0x094D, 0x094D}, {0x0E31, 0x0E31},
    {0x0E34, 0x0E3A},   {0x0E47, 0x0E4E}, {0x1160, 0x11FF}, {0x1AB0, 0x1AFF}, {0x1DC0, 0x1DFF},
    {0x200B, 0x200F},   {0x20D0, 0x20FF}, {0x3099, 0x309A}, {0xFE00, 0xFE0F}, {0xFE20, 0xFE2F},
    {0x1F3FB, 0x1F3FF},
}};

bool is_mark(char32_t code) {
  return code >= kMarks.front().first && std::ranges::any_of(kMarks, [&](const auto& range) {
           return code >= range.first && code <= range.second;
         });
}

}  // namespace

std::vector<Character> characters_of(std::string_view text) {
  std::vector<Character> characters;
  char32_t previous = 0;
  while (!text.empty()) {
    const auto lead = static_cast<std::uint8_t>(text.front());
    const int ones = std::countl_one(lead);
    const std::string_view bytes = text.substr(0, std::clamp(ones, 1, 4));
    char32_t code = lead & (0x7FU >> ones);
    for (const char byte : bytes.substr(1)) code = code << 6 | (byte & 0x3FU);
    if (!characters.empty() && (is_mark(code) || previous == kJoiner)) {
      std::string_view& whole = characters.back().bytes;
      whole = {whole.data(), whole.size() + bytes.size()};
    } else {
      characters.push_back({code, bytes});
    }
    previous = code;
    text.remove_prefix(bytes.size());
  }
  return characters;
}

}  // namespace chordcl::system
