#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "chordcl/page.hpp"

namespace chordcl::formats {

/// A sounding chord in a sounding key. Markup refers to one by its index, as `data-symbol`.
struct PageSymbol {
  music::Chord chord;
  std::optional<music::Key> key;

  bool operator==(const PageSymbol&) const = default;
};

/// `song_markup`, which adds the symbols that it uses to `symbols`.
std::string playable_markup(const Sheet& sheet, Instrument instrument,
                            std::vector<PageSymbol>& symbols);

/// For reading only: without times, and without the bars if there are words under the chords.
std::string printed_markup(const Sheet& sheet);

/// `page` with each "<!--$name-->" replaced by that name's markup.
std::string filled(std::string_view page,
                   std::initializer_list<std::pair<std::string_view, std::string_view>> parts);

}  // namespace chordcl::formats
