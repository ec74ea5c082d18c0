#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "chordcl/errors.hpp"
#include "chordcl/formats.hpp"
#include "chordcl/music/naming.hpp"
#include "chordcl/text.hpp"
#include "formats/json.hpp"
#include "formats/json_field.hpp"
#include "song/interpret.hpp"
#include "system/json_text.hpp"

namespace chordcl {
namespace {

using formats::Field;
using music::TimedChord;

/// A gap or an overlap up to this many seconds is a slip of the pen, as in a .lab file.
constexpr double kSeam = 0.25;
constexpr int kLongestBar = 32;

/// The JSON of a sheet, back at the recording's own pitch.
class SongReader {
 public:
  explicit SongReader(const Field& file) : file_(file) {}

  Song read() {
    read_options(file_["options"]);
    song_.title = file_["title"].text_or("");
    song_.artist = file_["artist"].text_or("");
    song_.file = file_["file"].text_or("");
    song_.model_version = file_["model_version"].text_or("");
    song_.device = file_["device"].text_or("");
    for (const Field& warning : file_["warnings"].items()) song_.warnings.push_back(warning.text());
    song_.tuning_hz = file_["tuning_hz"].optional_number(300, 600).value_or(440);
    song_.other_tuning_hz = file_["other_tuning_hz"].optional_number(300, 600);
    // The first release did not say; its live files alone had no model and no bars.
    song_.options.bars =
        file_["options"]["bars"].flag_or(song_.was_heard() && !song_.model_version.empty());
    read_keys();
    read_chords();
    read_rhythm();
    read_lyrics();
    read_sections();
    return std::move(song_);
  }

 private:
  void read_options(const Field& options) {
    AnalysisOptions& own = song_.options;
    own.vocabulary = static_cast<music::Vocabulary>(
        options["vocabulary"].choice_or(formats::kVocabularyNames, 2));
    own.tuning_hz = options["tuning_hz"].optional_number(390, 495);
    own.excerpt.start = options["start"].optional_time().value_or(0);
    own.excerpt.end = options["end"].optional_number(0, HUGE_VAL);
    if (options["track"]) own.excerpt.track = options["track"].integer(1, 1024);
    if (options["key"]) own.key = options["key"].parsed(music::parse_key);
    own.rhythm.tempo = options["bpm"].optional_number(music::kSlowestTempo, music::kFastestTempo);
    if (options["metre"]) own.rhythm.metre = options["metre"].parsed(music::parse_metre);
    if (options["transpose"]) display_.transpose = options["transpose"].integer(-24, 24);
    if (options["capo"]) display_.capo = options["capo"].integer(0, music::kHighestCapo);
    display_.notation =
        static_cast<music::Notation>(options["notation"].choice_or(formats::kNotationNames, 0));
  }

  [[nodiscard]] music::Key own_key(const Field& field) const {
    const music::Key key = *music::transposed(field.parsed(music::parse_key), -display_.transpose);
    // Only the key that was given still has its spelling.
    const auto& given = song_.options.key;
    return given && given->tonic == key.tonic && given->mode == key.mode ? *given : key;
  }

  void read_keys() {
    for (const Field& timed : file_["keys"].items()) {
      song_.keys.push_back({timed["start"].time(), timed["end"].time(), own_key(timed["key"])});
    }
    std::ranges::stable_sort(song_.keys, {}, &music::TimedKey::end);
    if (!file_["key"]) return;
    // A key that the list does not have was typed in, for the whole song.
    const music::Key key = own_key(file_["key"]);
    if (std::ranges::count(song_.keys, key, &music::TimedKey::key) > 0) return;
    song_.options.key = key;
    song_.keys.clear();
  }

  [[nodiscard]] TimedChord chord_of(const Field& field) const {
    const auto own_chord = [&](const Field& reading) {
      return music::transposed(
          reading["label"].parsed([](const std::string& text) { return music::parse_chord(text); }),
          -display_.transpose);
    };
    TimedChord timed{field["start"].time(), field["end"].time(), own_chord(field),
                     field["confidence"].optional_number(0, 1).value_or(1)};
    timed.triad_confidence =
        field["triad_confidence"].optional_number(0, 1).value_or(timed.confidence);
    if (timed.end < timed.start) field.refuse("ends before it starts");
    for (const Field& other : field["alternatives"].items()) {
      timed.alternatives.push_back({own_chord(other), other["confidence"].number(0, 1)});
    }
    return timed;
  }

  /// Whether `name` is what a player would read for `chord`, however it is spelled.
  [[nodiscard]] bool is_name_of(const std::string& name, const TimedChord& timed) const {
    const music::Chord sounding = music::transposed(timed.chord, display_.transpose);
    const auto key = music::transposed(music::key_at(song_.keys, timed.start), display_.transpose);
    if (name == music::shown_name(sounding, key, display_)) return true;
    // Numerals go stale when the key is edited.
    if (display_.notation != music::Notation::Letters) return true;
    try {
      return music::parse_chord(name) == music::transposed(sounding, -display_.capo);
    } catch (const std::invalid_argument&) {
      return false;
    }
  }

  void add_chord(const TimedChord& timed, const Field& field) {
    std::vector<TimedChord>& chords = song_.chords;
    const double gap = chords.empty() ? 0 : timed.start - chords.back().end;
    if (gap < -kSeam)
      field.refuse(fmt::format("starts {:.3f} s before the previous chord ends", -gap));
    if (gap > kSeam) chords.push_back({chords.back().end, timed.start, {}});
    while (!chords.empty() && chords.back().start >= timed.start) chords.pop_back();
    if (!chords.empty()) chords.back().end = timed.start;
    chords.push_back(timed);
  }

  void read_chords() {
    for (const Field& field : file_["chords"].items()) {
      TimedChord timed = chord_of(field);
      if (field["name"] && !is_name_of(field["name"].text(), timed)) {
        song_.warnings.push_back(
            fmt::format("at {} the name {} does not fit the label {}, which counts",
                        clock_time(timed.start, 1), field["name"].text(), field["label"].text()));
        timed = {timed.start, timed.end, timed.chord};
      }
      std::vector<TimedChord> parts;
      for (const Field& part : field["unsimplified"].items()) parts.push_back(chord_of(part));
      const bool is_untouched =
          !parts.empty() && parts.front().start == timed.start && parts.back().end == timed.end &&
          music::sounding(
              parts.front().chord, {.simplify = true},
              music::key_at(song_.keys, std::midpoint(timed.start, parts.front().end))) ==
              timed.chord;
      for (const TimedChord& part : is_untouched ? parts : std::vector{timed})
        add_chord(part, field);
    }
    if (song_.chords.empty()) file_["chords"].refuse("is missing or empty");
    song_.start = song_.chords.front().start;
    song_.end = song_.chords.back().end;
    if (song_.keys.empty() && (song_.options.key || !file_.has("keys"))) song::find_keys(song_);
  }

  /// The beats count for more than a tempo or a metre that no longer fits them.
  void fit_to_beats(music::Pulse& pulse, std::span<const music::Beat> beats) {
    std::vector<double> gaps;
    std::map<int, int> lengths;
    for (std::size_t beat = 1; beat < beats.size(); ++beat) {
      gaps.push_back(beats[beat].time - beats[beat - 1].time);
      if (beats[beat].position == 1) ++lengths[beats[beat - 1].position];
    }
    if (gaps.empty()) return;
    std::ranges::sort(gaps);
    const double tempo =
        std::clamp(60 / gaps[gaps.size() / 2], music::kSlowestTempo, music::kFastestTempo);
    if (std::abs(std::log(tempo / pulse.tempo)) > 0.2) {
      song_.warnings.push_back(fmt::format(
          "the tempo {} does not fit the beats, which count; --bpm changes them", pulse.tempo));
      pulse.tempo = rounded(tempo, 1);
    }
    const auto usual =
        std::ranges::max_element(lengths, {}, [](auto entry) { return entry.second; });
    if (usual == lengths.end() || usual->second < 2 || usual->first < 2 || usual->first > 4 ||
        usual->first == music::beats_per_bar(pulse.metre))
      return;
    song_.warnings.push_back(fmt::format(
        "the metre {} does not fit the beats' positions, which count; --metre changes them",
        music::metre_name(pulse.metre)));
    pulse.metre = music::parse_metre(fmt::format("{}/4", usual->first));
  }

  void read_rhythm() {
    music::Rhythm rhythm;
    int in_bar = 0;
    for (const Field& field : file_["beats"].items()) {
      const music::Beat beat{field["time"].time(), field["position"].integer(1, kLongestBar)};
      if (!rhythm.beats.empty() && beat.time <= rhythm.beats.back().time)
        field.refuse("is not later than the beat before it");
      in_bar = beat.position == 1 ? 1 : in_bar + 1;
      if (in_bar > kLongestBar)
        field.refuse(fmt::format("makes a bar of over {} beats", kLongestBar));
      rhythm.beats.push_back(beat);
    }
    if (rhythm.beats.empty()) return;
    const auto pulse_of = [](const Field& field, double start, double end) {
      // Beats may stray a little beyond the tempi that can be asked for.
      return music::Pulse{
          start, end,
          field["tempo"]
              .optional_number(music::kSlowestTempo / 2, 2 * music::kFastestTempo)
              .value_or(120),
          field["metre"] ? field["metre"].parsed(music::parse_metre) : music::Metre::FourFour};
    };
    music::Pulse whole = pulse_of(file_, 0, 0);
    for (const Field& field : file_["pulses"].items()) {
      const music::Pulse pulse = pulse_of(field, field["start"].time(), field["end"].time());
      if (pulse.end < pulse.start ||
          (!rhythm.pulses.empty() && pulse.start <= rhythm.pulses.back().end))
        field.refuse("is out of order");
      rhythm.pulses.push_back(pulse);
    }
    if (rhythm.pulses.empty()) fit_to_beats(whole, rhythm.beats);
    rhythm.tempo = whole.tempo;
    rhythm.metre = whole.metre;
    song_.rhythm = std::move(rhythm);
  }

  void read_lyrics() {
    for (const Field& field : file_["lyrics"].items()) {
      LyricLine line{field["start"].optional_time(), field["end"].optional_time(),
                     field["text"].text()};
      std::string joined;
      for (const Field& word : field["words"].items()) {
        line.words.push_back(
            {word["start"].time(), word["end"].optional_time(), word["text"].text()});
        joined += line.words.back().text;
      }
      if (!line.words.empty() && joined != line.text)
        field.refuse("has words that are not its text: change both, or remove the words");
      song_.lyrics.push_back(std::move(line));
    }
    song_.lyrics = tidied(std::move(song_.lyrics));
  }

  void read_sections() {
    if (!file_.has("sections")) return song::find_sections(song_);
    for (const Field& field : file_["sections"].items()) {
      const music::Section section{field["start"].time(), field["end"].time(),
                                   field["label"].text_or(""), field["name"].text_or("")};
      if (section.end <= section.start) field.refuse("does not end after it starts");
      song_.sections.push_back(section);
      // A saved section may be a person's.
      song_.sections.back().edited = true;
    }
    std::ranges::stable_sort(song_.sections, {}, &music::Section::start);
  }

  const Field& file_;
  Song song_;
  music::Display display_;
};

}  // namespace

Song parse_song(std::string_view text) {
  require_utf8(text);
  const formats::Json json = parse_json<formats::Json>(text);
  const Field file(json);
  if (!file["format_version"])
    throw FormatError("not a song that chordcl saved: it has no format_version");
  if (const int version = file["format_version"].integer(1, 1 << 30);
      version > formats::kJsonVersion) {
    throw FormatError(fmt::format(
        "format_version {} is newer than the {} that this chordcl reads; update chordcl", version,
        formats::kJsonVersion));
  }
  return SongReader(file).read();
}

}  // namespace chordcl
