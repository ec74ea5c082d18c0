#include "formats/text_words.hpp"

#include <algorithm>
#include <utility>

namespace chordcl::formats {
namespace {

/// Two rows that grow together.
class RowPair {
 public:
  /// The columns that they would fill with `chord` over `word`.
  [[nodiscard]] int width_with(const Cell& chord, const std::string& word) const {
    return start_for(chord) + std::max(chord.width, display_width(trimmed(word)));
  }

  [[nodiscard]] bool is_inside_word() const {
    return words_.width > 0 && !words_.text.ends_with(' ') && (words_.text.back() & 0x80) == 0;
  }

  void add(const Cell& chord, const std::string& word) {
    // A word that must wait for a long name is drawn out.
    const char filler = is_inside_word() && !trimmed(word).empty() ? '-' : ' ';
    for (const int start = start_for(chord); words_.width < start;) words_ += {{filler}, 1};
    if (chord.width > 0) {
      chords_.pad_to(words_.width);
      chords_ += chord;
    }
    words_ += {word, display_width(word)};
  }

  std::string take() {
    words_.text.erase(words_.text.find_last_not_of(' ') + 1);
    std::string text;
    for (Cell* row : {&chords_, &words_}) {
      if (!row->text.empty()) text += row->text + "\n";
      *row = {};
    }
    return text;
  }

 private:
  [[nodiscard]] int start_for(const Cell& chord) const {
    return std::max(words_.width, chord.width > 0 && chords_.width > 0 ? chords_.width + 1 : 0);
  }

  Cell chords_;
  Cell words_;
};

}  // namespace

std::string chords_over_words(const Sheet& sheet, const SungLine& line, Pen& pen) {
  std::string text;
  RowPair rows;
  for (const Fragment& fragment : line.fragments) {
    Cell chord = fragment.chord ? pen.chord(sheet, *fragment.chord, fragment.time) : Cell{};
    const std::string words = printable(fragment.text);
    std::size_t at = 0;
    do {
      const std::size_t end = std::min(words.find(' ', at), words.size() - 1) + 1;
      const std::string word = words.substr(at, end - at);
      if (!rows.is_inside_word() && rows.width_with(chord, word) > pen.columns())
        text += rows.take();
      rows.add(std::exchange(chord, {}), word);
      at = end;
    } while (at > 0 && at < words.size());
  }
  return text + rows.take();
}

}  // namespace chordcl::formats
