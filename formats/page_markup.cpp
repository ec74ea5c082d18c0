#include "formats/page_markup.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "chordcl/chart.hpp"
#include "chordcl/music/fingering.hpp"
#include "chordcl/text.hpp"
#include "formats/layout.hpp"
#include "formats/page_figures.hpp"

namespace chordcl::formats {
namespace {

/// On a phone, a line with more letters than this in a bar has two bars to a row.
constexpr std::size_t kCrowdedLetters = 11;
/// On paper, more rows than this go into two columns.
constexpr int kRowsInColumn = 26;
/// And more than this take a second sheet, and are then set larger.
constexpr int kRowsOnSheet = 58;
/// About as many letters of a sung line fit in one of two columns.
constexpr int kLettersInColumn = 46;
constexpr std::size_t kTones = 8;

/// Whether a gap between these texts needs a hyphen. Scripts of wide characters use none.
bool is_inside_word(std::string_view before, std::string_view after) {
  return !before.empty() && !after.empty() && before.back() != ' ' && before.back() != '-' &&
         after.front() != ' ' && static_cast<unsigned char>(after.front()) < 0xE3;
}

/// 0 if the text has one word or none.
std::size_t last_word_start(std::string_view text) {
  return text.substr(0, text.find_last_not_of(' ') + 1).rfind(' ') + 1;
}

/// Some rows under their headings, and how many there are, by which print chooses its type size.
struct Rows {
  std::string markup;
  double count = 0;
  /// What two columns add to that: headings above their rows, and lines that wrap.
  double wrapped = 0;

  [[nodiscard]] std::string in(std::string_view name) const {
    const bool is_long = count > kRowsInColumn;
    const char* const length = count + wrapped > kRowsOnSheet ? " long longer" : " long";
    return fmt::format("<div class=\"{}{}\" style=\"--rows:{:.0f}\">\n{}</div>\n", name,
                       is_long ? length : "", is_long ? count + wrapped : std::max(count, 1.0),
                       markup);
  }
};

class SongMarkup {
 public:
  SongMarkup(const Sheet& sheet, std::vector<PageSymbol>& symbols, bool is_playable)
      : sheet_(sheet), display_(sheet.options.display), symbols_(symbols), playable_(is_playable) {}

  std::string article(Instrument instrument) {
    const Song& song = sheet_.song;
    const std::vector<ChartSection> chart = chart_of(sheet_);
    const std::vector<SungSection> sung = words_of(sheet_);
    std::string body = header() + order(chart);
    if (!sung.empty()) body += words(sung).in("words");
    if (sung.empty() || playable_) body += bars(chart).in("chart");
    if (doubted_) body += "<p class=\"legend\">? marks a doubtful chord.</p>\n";
    body += diagrams(instrument) + stanzas();
    return fmt::format("<article class=\"song{}{}\" style=\"--figures:{}\"{}{}{}>\n{}</article>\n",
                       song.rhythm ? "" : " free", sheet_.key ? "" : " keyless", used_.size(),
                       times(song.start, song.end),
                       data("cents", std::lround(1200 * std::log2(song.tuning_hz / 440))),
                       data("beats", song.rhythm ? beats_per_bar(song.rhythm->metre) : 1), body);
  }

 private:
  /// An attribute for the player's script.
  template <typename Value>
  [[nodiscard]] std::string data(std::string_view name, const Value& value) const {
    return playable_ ? fmt::format(" data-{}=\"{}\"", name, value) : "";
  }

  [[nodiscard]] std::string times(double start, double end) const {
    return data("times", fmt::format("{:.3f} {:.3f}", start, end));
  }

  [[nodiscard]] std::string times(const Heading& heading) const {
    return times(sheet_.bars[heading.first_bar].start(), sheet_.bars[heading.end_bar - 1].end());
  }

  /// Sections with one letter have one colour.
  std::size_t tone(const Heading& heading) {
    return tones_.try_emplace(heading.label, tones_.size() % kTones).first->second;
  }

  std::size_t symbol_index(const PageSymbol& symbol) {
    const std::size_t index = std::ranges::find(symbols_, symbol) - symbols_.begin();
    if (index == symbols_.size()) symbols_.push_back(symbol);
    return index;
  }

  /// The key, the transposition and the capo, which the page's script may write anew.
  std::string key_facts(std::optional<music::Key> key, int transpose) {
    std::string facts = "<span>" + key_text(key) + "</span>";
    if (transpose != 0) facts += fmt::format(" <span>Transposed {:+}</span>", transpose);
    if (display_.capo != 0) facts += " <span>" + capo_text(key, display_.capo) + "</span>";
    const std::size_t tonic = symbol_index({key ? music::tonic_chord(*key) : music::Chord{}, key});
    return fmt::format("<span class=\"key\"{}>{}</span>", data("tonic", tonic), facts);
  }

  std::string header() {
    const Song& song = sheet_.song;
    std::string facts = key_facts(sheet_.key, display_.transpose);
    for (const std::string& fact : recording_facts(sheet_)) {
      facts += " <span>" + xml_text(fact) + "</span>";
    }
    const std::string artist = "<p class=\"artist\" dir=\"auto\">" + xml_text(song.artist) + "</p>";
    return fmt::format("<header><h1 dir=\"auto\">{}</h1>{}\n<p class=\"facts\">{}</p></header>\n",
                       xml_text(song.title), song.artist.empty() ? "" : artist, facts);
  }

  std::string order(const std::vector<ChartSection>& chart) {
    std::string links;
    for (const auto& [heading, reference, lines] : chart) {
      if (heading.title.empty()) continue;
      links += fmt::format("<a{} data-tone=\"{}\"{}>{}</a> ", playable_ ? " href=\"#\"" : "",
                           tone(heading), times(heading),
                           xml_text(heading.name.empty() ? heading.label : heading.name));
    }
    if (links.empty()) return "";
    return "<nav class=\"order\" aria-label=\"Order of sections\">" + links + "</nav>\n";
  }

  std::string chord_name(const music::TimedChord& timed, double time) {
    const PageSymbol symbol{timed.chord, music::key_at(sheet_.keys, time)};
    const std::size_t index = symbol_index(symbol);
    if (!timed.chord.is_none() && std::ranges::find(used_, index) == used_.end()) {
      used_.push_back(index);
    }
    std::string kind = timed.chord.is_none() ? " silent\"" : "\"";
    if (timed.doubtful()) {
      doubted_ = true;
      kind = " doubtful\"";
      if (playable_ && !timed.alternatives.empty()) {
        const music::Chord& other = timed.alternatives.front().chord;
        kind += fmt::format(" title=\"Or perhaps {}\"{}", sheet_.name(other, time),
                            data("other", symbol_index({other, symbol.key})));
      }
    }
    return fmt::format("<b class=\"name{}{}>{}</b>", kind, data("symbol", index),
                       name_markup(symbol.chord, symbol.key, display_));
  }

  [[nodiscard]] std::size_t letters(const ChartBar& written) const {
    const music::Bar& bar = sheet_.bars[written.played.front()];
    std::size_t count = 0;
    for (const music::BarChord& placed : bar.chords) {
      count += sheet_.name(sheet_.chords[placed.index].chord, bar.middle()).size() + 1;
    }
    return count;
  }

  /// A slash for each beat. Without a pulse, a chord has its time there.
  std::string chords(const music::Bar& bar) {
    std::string markup;
    for (const music::BarChord& placed : bar.chords) {
      const std::string mark = "<i>" + (sheet_.song.rhythm ? "" : clock_time(bar.start())) + "</i>";
      markup += fmt::format("<span class=\"chord\" style=\"--beats:{}\">{}", placed.beats,
                            chord_name(sheet_.chords[placed.index], bar.middle()));
      for (int beat = 0; beat < placed.beats; ++beat) markup += mark;
      markup += "</span> ";
    }
    return markup;
  }

  std::string bar(const ChartBar& written) {
    std::vector<std::string> passes;
    for (const std::size_t index : written.played) {
      if (playable_)
        passes.push_back(fmt::format("{:.3f}", fmt::join(sheet_.bars[index].times, " ")));
    }
    std::string inside;
    if (!written.ending.empty()) inside += "<span class=\"passes\">" + written.ending + "</span>";
    if (const auto slash = written.signature.find('/'); slash != std::string::npos) {
      inside +=
          fmt::format("<span class=\"metre\">{}<span>/</span>{}</span>",
                      written.signature.substr(0, slash), written.signature.substr(slash + 1));
    }
    inside += chords(sheet_.bars[written.played.front()]);
    // An ending's number says how often.
    if (written.repeats > 0 && written.first_pass == 0) {
      inside += fmt::format("<span class=\"count\">x{}</span>", written.repeats);
    }
    return fmt::format("<div class=\"bar{}{}{}\" style=\"--letters:{}\"{}>{}</div>",
                       written.opens_repeat ? " opens" : "", written.repeats > 0 ? " closes" : "",
                       written.first_pass > 0 ? " ending" : "", letters(written),
                       data("times", fmt::format("{}", fmt::join(passes, ","))), inside);
  }

  void add_line(Rows& rows, const ChartLine& line) {
    if (line.new_key) add_note(rows, key_facts(line.new_key, 0));
    const bool is_crowded = std::ranges::any_of(
        line.bars, [&](const ChartBar& written) { return letters(written) > kCrowdedLetters; });
    const int number = sheet_.song.rhythm ? line.bars.front().number : 0;
    rows.markup +=
        fmt::format("<div class=\"line{}\"><span class=\"number\">{}</span>",
                    is_crowded ? " crowded" : "", number > 0 ? std::to_string(number) : "");
    for (int place = 0; place < line.indent; ++place) rows.markup += "<div class=\"gap\"></div>";
    for (const ChartBar& written : line.bars) rows.markup += bar(written);
    rows.markup += "</div>\n";
    rows.count += line.bars.back().first_pass > 0 ? 1.25 : 1;
  }

  static void add_note(Rows& rows, const std::string& markup) {
    rows.markup += "<p class=\"note\">" + markup + "</p>\n";
    rows.count += 0.85;
  }

  /// `add_rows` writes what stands under the heading.
  template <typename AddRows>
  void add_section(Rows& rows, const Heading& heading, AddRows add_rows) {
    rows.markup += fmt::format("<section data-tone=\"{}\">", tone(heading));
    if (!heading.title.empty()) {
      const std::string title = xml_text(heading.title);
      rows.markup += fmt::format(
          "<h2{}>{}</h2>", times(heading),
          playable_ ? "<button title=\"Loop this section\">" + title + "</button>" : title);
    }
    rows.markup += "<div class=\"rows\">\n";
    if (const auto& pulse = heading.new_pulse) {
      add_note(rows, fmt::format("{:.0f} bpm, {}", pulse->tempo, metre_name(pulse->metre)));
    }
    if (heading.new_key) add_note(rows, key_facts(heading.new_key, 0));
    add_rows();
    rows.markup += "</div></section>\n";
    rows.count += 0.3;
    if (!heading.title.empty()) rows.wrapped += 0.55;
  }

  Rows bars(const std::vector<ChartSection>& chart) {
    Rows rows{sheet_.bars.empty() ? "No chords were heard." : ""};
    for (const ChartSection& section : chart) {
      add_section(rows, section.heading, [&] {
        if (!section.reference.empty()) add_note(rows, xml_text(section.reference));
        for (const ChartLine& line : section.lines) add_line(rows, line);
      });
    }
    return rows;
  }

  /// A chord, boxed with the words that are as wide as its name. They are taken from `text`.
  std::string chord_box(const music::TimedChord& timed, double time, std::string_view& text,
                        bool ends_inside_word) {
    const std::size_t width = sheet_.name(timed.chord, time).size() + 2;
    const std::string_view under = text.substr(0, text.find(' ', width));
    text.remove_prefix(under.size());
    return fmt::format("<span class=\"over{}\">{}<span>{}</span></span>",
                       text.empty() && ends_inside_word ? " split" : "", chord_name(timed, time),
                       xml_text(under));
  }

  /// A browser may wrap beside any box. So the parts of a word are tied together, and the chords
  /// that end a line are tied to its last word.
  std::string fragments(const SungLine& line) {
    std::string whole;
    for (const Fragment& run : line.fragments) whole += run.text;
    std::string markup;
    std::string tied;
    std::string_view ahead = whole;
    for (const Fragment& run : line.fragments) {
      const bool is_last = &run == &line.fragments.back();
      const std::string opening = "<span" + times(run.time, is_last ? line.end : (&run + 1)->time);
      const auto lit = [&](const std::string& inside) {
        return playable_ && !inside.empty() ? fmt::format("{}>{}</span>", opening, inside) : inside;
      };
      ahead.remove_prefix(run.text.size());
      const bool is_split = is_inside_word({whole.data(), ahead.data()}, ahead);
      const bool ties = !is_last && (is_split || ahead.find_first_not_of(' ') == ahead.npos);
      std::string_view text = run.text;
      const std::string box =
          run.chord ? chord_box(sheet_.chords[*run.chord], run.time, text, is_split) : "";
      const std::size_t loose = ties ? last_word_start(text) : text.size();
      if (ties && loose == 0) {
        tied += lit(box + xml_text(text));
        continue;
      }
      const std::string words = xml_text(text.substr(0, loose));
      markup += tied.empty() ? lit(box + words)
                             : fmt::format(R"(<span class="tied">{}{}</span>{})", tied, lit(box),
                                           lit(words));
      tied = lit(xml_text(text.substr(loose)));
    }
    return markup;
  }

  void add_line(Rows& rows, const SungLine& line) {
    rows.markup += fmt::format("<p class=\"sung\" dir=\"auto\"{}>{}</p>\n",
                               times(line.start, line.end), fragments(line));
    int letters = 0;
    for (const Fragment& run : line.fragments) {
      letters += std::max(display_width(run.text), run.chord ? 4 : 0);
    }
    const bool has_chord = std::ranges::any_of(
        line.fragments, [](const Fragment& run) { return run.chord.has_value(); });
    rows.count += has_chord ? 1 : 0.55;
    if (letters > kLettersInColumn) rows.wrapped += 0.8;
  }

  Rows words(const std::vector<SungSection>& sung) {
    Rows rows;
    for (const SungSection& section : sung) {
      add_section(rows, section.heading, [&] {
        for (const auto& row : section.rows) {
          std::visit([&](const auto& line) { add_line(rows, line); }, row);
        }
      });
    }
    return rows;
  }

  /// Words without times.
  [[nodiscard]] std::string stanzas() const {
    const Lyrics& lyrics = sheet_.song.lyrics;
    if (lyrics.empty() || is_timed(lyrics)) return "";
    std::string markup = "<div class=\"stanzas\"><p dir=\"auto\">";
    for (const LyricLine& line : lyrics) {
      markup += line.text.empty() ? "</p>\n<p dir=\"auto\">" : xml_text(line.text) + "<br>\n";
    }
    return markup + "</p></div>\n";
  }

  /// One chord in two keys may look the same, and is then shown once.
  [[nodiscard]] std::string diagrams(Instrument instrument) const {
    std::string markup;
    std::set<std::string> shown;
    for (const std::size_t index : used_) {
      const auto& [chord, key] = symbols_[index];
      const std::string figure = figure_markup(chord, key, display_, instrument);
      const auto notes = music::piano_voicing(music::transposed(chord, -display_.transpose));
      markup += fmt::format("<figure{}{}{}>{}</figure>\n", data("symbol", index),
                            data("notes", fmt::format("{}", fmt::join(notes, " "))),
                            shown.insert(figure).second ? "" : " hidden", figure);
    }
    return used_.empty() ? "" : "<div class=\"diagrams\">\n" + markup + "</div>\n";
  }

  const Sheet& sheet_;
  const music::Display& display_;
  std::vector<PageSymbol>& symbols_;
  bool playable_;
  /// The symbols that are written, in the order that they first come.
  std::vector<std::size_t> used_;
  std::map<std::string, std::size_t> tones_;
  bool doubted_ = false;
};

}  // namespace

std::string playable_markup(const Sheet& sheet, Instrument instrument,
                            std::vector<PageSymbol>& symbols) {
  return SongMarkup(sheet, symbols, true).article(instrument);
}

std::string printed_markup(const Sheet& sheet) {
  std::vector<PageSymbol> symbols;
  return SongMarkup(sheet, symbols, false).article(Instrument::Guitar);
}

std::string filled(std::string_view page,
                   std::initializer_list<std::pair<std::string_view, std::string_view>> parts) {
  constexpr std::string_view kOpen = "<!--$";
  constexpr std::string_view kClose = "-->";
  std::size_t size = page.size();
  for (const auto& part : parts) size += part.second.size();
  std::string whole;
  whole.reserve(size);
  for (std::size_t at = 0; (at = page.find(kOpen)) != std::string_view::npos;) {
    whole += page.substr(0, at);
    page.remove_prefix(at + kOpen.size());
    const std::string_view name = page.substr(0, page.find(kClose));
    for (const auto& [known, markup] : parts) {
      if (known == name) whole += markup;
    }
    page.remove_prefix(name.size() + kClose.size());
  }
  whole += page;
  return whole;
}

}  // namespace chordcl::formats

std::string chordcl::song_markup(const Sheet& sheet, Instrument instrument) {
  std::vector<formats::PageSymbol> symbols;
  return formats::playable_markup(sheet, instrument, symbols);
}
