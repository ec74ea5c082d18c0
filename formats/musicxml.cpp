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
  explicit LeadSheet(const Sheet& sheet)
      : sheet_(sheet), compound_(sheet.song.rhythm && is_compound(sheet.song.rhythm->metre)) {}

  std::string measures() {
    for (const Line& line : lines_of(sheet_)) {
      for (const music::Bar& bar : line.bars) {
        // A pickup shares the first system.
        write_measure(bar, &bar == line.bars.data() && number_ > 1);
      }
    }
    if (sheet_.bars.empty()) xml_ = "    <measure number=\"1\"/>\n";
    return xml_;
  }

 private:
  void add(const std::string& element) { xml_ += "      " + element + "\n"; }

  void write_measure(const music::Bar& bar, bool new_system) {
    const bool first = &bar == &sheet_.bars.front();
    const bool pickup = is_pickup(sheet_, bar);
    const int capo = sheet_.options.display.capo;
    const auto key = music::transposed(music::key_at(sheet_.keys, bar.middle()), -capo);

    xml_ += pickup ? "    <measure number=\"0\" implicit=\"yes\">\n"
                   : fmt::format("    <measure number=\"{}\">\n", number_++);
    if (new_system) add(R"(<print new-system="yes"/>)");
    write_attributes(first, key, written_beats(sheet_, bar));
    if (first && sheet_.song.rhythm) write_tempo();
    if (first && !sheet_.song.rhythm) add(words_xml(pulse_text(sheet_)));
    if (first && capo != 0) add(words_xml(capo_text(sheet_.key, capo)));
    if (!sheet_.song.rhythm) add(words_xml(clock_time(bar.start(), 1)));
    for (const auto& placed : bar.chords) {
      add(symbol_xml(music::transposed(sheet_.chords[placed.index].chord, -capo), key));
      for (int beat = 0; beat < placed.beats; ++beat) write_slash();
    }
    for (int beat = bar.beats(); !pickup && beat < beats_; ++beat) {
      add(fmt::format("<note><rest/>{}</note>", beat_length()));
    }
    if (&bar == &sheet_.bars.back()) add("<barline><bar-style>light-heavy</bar-style></barline>");
    xml_ += "    </measure>\n";
  }

  void write_attributes(bool first, std::optional<music::Key> key, int beats) {
    std::string xml = first ? "<divisions>2</divisions>" : "";
    if (std::exchange(key_, key) != key) {
      xml +=
          fmt::format("<key><fifths>{}</fifths><mode>{}</mode></key>", music::key_signature(*key),
                      key->mode == music::Mode::Major ? "major" : "minor");
    }
    if (std::exchange(beats_, beats) != beats) {
      xml += fmt::format("<time{}><beats>{}</beats><beat-type>{}</beat-type></time>",
                         sheet_.song.rhythm ? "" : R"( print-object="no")",
                         !sheet_.song.rhythm ? 4
                         : compound_         ? 3 * beats
                                             : beats,
                         compound_ ? 8 : 4);
    }
    if (first) xml += "<clef><sign>G</sign><line>2</line></clef>";
    if (!xml.empty()) add("<attributes>" + xml + "</attributes>");
  }

  void write_tempo() {
    const double tempo = sheet_.song.rhythm->tempo;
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
  bool compound_;
  std::string xml_;
  int number_ = 1;
  int beats_ = 0;
  std::optional<music::Key> key_;
};

}  // namespace

std::string write_musicxml(const Sheet& sheet) {
  return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<score-partwise version="3.1">
  <work><work-title>{}</work-title></work>
  <identification>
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
                     xml_text(sheet.song.title), CHORDCL_VERSION, LeadSheet(sheet).measures());
}

}  // namespace chordcl::formats
