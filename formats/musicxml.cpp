#include <fmt/core.h>

#include <utility>

#include "chordcl/music/spelling.hpp"
#include "chordcl/text.hpp"
#include "formats/harmony_xml.hpp"
#include "formats/layout.hpp"
#include "formats/writers.hpp"

namespace chordcl::formats {
namespace {

std::string words_xml(const std::string& words, const char* placement = "below") {
  return fmt::format(
      R"(<direction placement="{}"><direction-type><words>{}</words></direction-type></direction>)",
      placement, words);
}

std::string symbol_xml(const music::Chord& chord, std::optional<music::Key> key) {
  if (!chord.is_none()) return harmony_xml(chord, key);
  // MuseScore 3.2 would print the root that the format demands here.
  return words_xml("N.C.", "above") +
         R"(<harmony print-object="no"><root><root-step text="">C</root-step></root>)"
         R"(<kind text="N.C.">none</kind></harmony>)";
}

/// A staff of silent slashes, one a beat, under chord symbols. Without a pulse, each chord has a
/// bar with one long slash and its time.
class LeadSheet {
 public:
  explicit LeadSheet(const Sheet& sheet) : sheet_(sheet) {}

  std::string measures() {
    for (const ChartSection& section : chart_of(sheet_, Folding::Loops)) {
      for (const ChartLine& line : section.lines) {
        for (const ChartBar& bar : line.bars) {
          // A pickup shares the first system, and a last ending that of a short line before it.
          const bool follows =
              bar.first_pass > 1 && in_system_ + std::ssize(line.bars) <= kBarsPerLine + 2;
          const bool new_system = &bar == line.bars.data() && bar.number > 1 && !follows;
          in_system_ = new_system ? 1 : in_system_ + 1;
          write_measure(section.heading, bar, new_system, &bar == &line.bars.back());
        }
      }
    }
    if (sheet_.bars.empty()) xml_ = "    <measure number=\"1\"/>\n";
    return xml_;
  }

 private:
  void add(const std::string& element) { xml_ += "      " + element + "\n"; }

  void write_measure(const Heading& heading, const ChartBar& written, bool new_system,
                     bool ends_line) {
    const std::size_t index = written.played.front();
    const music::Bar& bar = sheet_.bars[index];
    const bool pickup = sheet_.is_pickup(index);
    const int capo = sheet_.options.display.capo;
    const auto key = music::transposed(music::key_at(sheet_.keys, bar.middle()), -capo);

    xml_ += fmt::format("    <measure number=\"{}\"{}>\n", written.number,
                        pickup ? R"( implicit="yes")" : "");
    if (new_system) add(R"(<print new-system="yes"/>)");
    write_left_barline(written);
    write_attributes(index, key);
    if (index == heading.first_bar) write_heading(heading);
    if (!sheet_.song.rhythm) add(words_xml(clock_time(bar.start(), 1)));
    for (const auto& placed : bar.chords) {
      add(symbol_xml(music::transposed(sheet_.chords[placed.index].chord, -capo), key));
      for (int beat = 0; beat < placed.beats; ++beat) write_slash();
    }
    for (int beat = bar.beats(); !pickup && beat < sheet_.written_beats(index); ++beat) {
      add(fmt::format("<note><rest/>{}</note>", beat_length()));
    }
    write_right_barline(written, written.played.back() + 1 == heading.end_bar, ends_line);
    xml_ += "    </measure>\n";
  }

  void write_heading(const Heading& heading) {
    const auto& rhythm = sheet_.song.rhythm;
    const int capo = sheet_.options.display.capo;
    const bool first = heading.first_bar == 0;
    if (!heading.title.empty()) {
      add(R"(<direction placement="above"><direction-type><rehearsal>)" + xml_text(heading.title) +
          "</rehearsal></direction-type></direction>");
    }
    if (heading.new_pulse || (first && rhythm))
      write_tempo(heading.new_pulse ? heading.new_pulse->tempo : rhythm->tempo);
    if (first && !rhythm) add(words_xml(pulse_text(sheet_)));
    if (first && capo != 0) add(words_xml(capo_text(sheet_.key, capo)));
  }

  static std::string ending_xml(const ChartBar& bar, const char* type) {
    std::string passes = std::to_string(bar.first_pass);
    for (int pass = bar.first_pass + 1; pass <= bar.last_pass; ++pass)
      passes += fmt::format(", {}", pass);
    return fmt::format(R"(<ending number="{}" type="{}"/>)", passes, type);
  }

  void write_left_barline(const ChartBar& bar) {
    if (bar.opens_repeat)
      add(R"(<barline location="left"><bar-style>heavy-light</bar-style><repeat direction="forward"/></barline>)");
    if (!bar.ending.empty())
      add(R"(<barline location="left">)" + ending_xml(bar, "start") + "</barline>");
  }

  void write_right_barline(const ChartBar& bar, bool ends_section, bool ends_line) {
    // Readers play the count, and do not all print it.
    if (bar.repeats > 2 && bar.first_pass == 0) add(words_xml(fmt::format("x{}", bar.repeats)));
    const bool is_final = bar.repeats > 0 || bar.played.back() + 1 == sheet_.bars.size();
    std::string xml = is_final       ? "<bar-style>light-heavy</bar-style>"
                      : ends_section ? "<bar-style>light-light</bar-style>"
                                     : "";
    if (bar.first_pass > 0 && (bar.repeats > 0 || (bar.first_pass > 1 && ends_line))) {
      xml += ending_xml(bar, bar.repeats > 0 ? "stop" : "discontinue");
    }
    if (bar.repeats > 0)
      xml += fmt::format(R"(<repeat direction="backward" times="{}"/>)", bar.repeats);
    if (!xml.empty()) add(R"(<barline location="right">)" + xml + "</barline>");
  }

  void write_attributes(std::size_t bar, std::optional<music::Key> key) {
    const auto& rhythm = sheet_.song.rhythm;
    const music::Metre metre = sheet_.bars[bar].metre;
    std::string xml = bar == 0 ? "<divisions>2</divisions>" : "";
    if (std::exchange(key_, key) != key && key) {
      xml +=
          fmt::format("<key><fifths>{}</fifths><mode>{}</mode></key>", music::key_signature(*key),
                      key->mode == music::Mode::Major ? "major" : "minor");
    }
    compound_ = rhythm && is_compound(metre);
    const int beats = rhythm ? sheet_.written_beats(bar) : 4;
    const std::string time = fmt::format(
        "<time{}><beats>{}</beats><beat-type>{}</beat-type></time>",
        rhythm ? "" : R"( print-object="no")", compound_ ? 3 * beats : beats, compound_ ? 8 : 4);
    if (std::exchange(time_, time) != time) xml += time;
    if (bar == 0) xml += "<clef><sign>G</sign><line>2</line></clef>";
    if (!xml.empty()) add("<attributes>" + xml + "</attributes>");
  }

  void write_tempo(double tempo) {
    add(fmt::format(
        R"(<direction placement="above"><direction-type><metronome><beat-unit>quarter</beat-unit>{})"
        R"(<per-minute>{:.0f}</per-minute></metronome></direction-type><sound tempo="{:.1f}"/></direction>)",
        compound_ ? "<beat-unit-dot/>" : "", tempo, compound_ ? 1.5 * tempo : tempo));
  }

  [[nodiscard]] const char* beat_length() const {
    if (!sheet_.song.rhythm) return "<duration>8</duration><type>whole</type>";
    return compound_ ? "<duration>3</duration><type>quarter</type><dot/>"
                     : "<duration>2</duration><type>quarter</type>";
  }

  void write_slash() {
    // On the middle line, with the key's own B so that no accidental is drawn.
    const int signature = key_ ? music::key_signature(*key_) : 0;
    add(fmt::format(
        R"(<note dynamics="0"><pitch><step>B</step><alter>{}</alter><octave>4</octave></pitch>)"
        "{}<stem>none</stem><notehead>slash</notehead></note>",
        signature < 0 ? -1 : 0, beat_length()));
  }

  const Sheet& sheet_;
  std::string xml_;
  int in_system_ = 0;
  bool compound_ = false;
  std::string time_;
  std::optional<music::Key> key_;
};

}  // namespace

std::string write_musicxml(const Sheet& sheet) {
  const std::string& artist = sheet.song.artist;
  return fmt::format(
      R"(<?xml version="1.0" encoding="UTF-8"?>
<score-partwise version="3.1">
  <work><work-title>{}</work-title></work>
  <identification>{}
    <encoding>
      <software>chordcl {}</software>
      <supports element="print" type="yes" attribute="new-system" value="yes"/>
    </encoding>
  </identification>
  <part-list>
    <score-part id="P1">
      <part-name print-object="no">Chords</part-name>
      <score-instrument id="P1-I1"><instrument-name>Piano</instrument-name></score-instrument>
    </score-part>
  </part-list>
  <part id="P1">
{}  </part>
</score-partwise>
)",
      xml_text(sheet.song.title),
      artist.empty() ? "" : "<creator type=\"composer\">" + xml_text(artist) + "</creator>",
      CHORDCL_VERSION, LeadSheet(sheet).measures());
}

}  // namespace chordcl::formats
