#include "chordcl/music/harte.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <stdexcept>

namespace chordcl::music {
namespace {

struct Shorthand {
  std::string_view text;
  /// The degrees above the root.
  std::string_view degrees;
};

constexpr auto kShorthands = std::to_array<Shorthand>({
    {"maj", "3,5"},
    {"min", "b3,5"},
    {"dim", "b3,b5"},
    {"aug", "3,#5"},
    {"sus2", "2,5"},
    {"sus4", "4,5"},
    {"1", ""},
    {"5", "5"},
    {"maj6", "3,5,6"},
    {"min6", "b3,5,6"},
    {"7", "3,5,b7"},
    {"maj7", "3,5,7"},
    {"min7", "b3,5,b7"},
    {"minmaj7", "b3,5,7"},
    {"dim7", "b3,b5,bb7"},
    {"hdim7", "b3,b5,b7"},
    {"aug7", "3,#5,b7"},
    {"9", "3,5,b7,9"},
    {"maj9", "3,5,7,9"},
    {"min9", "b3,5,b7,9"},
    {"11", "3,5,b7,9,11"},
    {"maj11", "3,5,7,9,11"},
    {"min11", "b3,5,b7,9,11"},
    {"13", "3,5,b7,9,11,13"},
    {"maj13", "3,5,7,9,11,13"},
    {"min13", "b3,5,b7,9,11,13"},
    // As on lead sheets.
    {"m", "b3,5"},
    {"+", "3,#5"},
    {"°", "b3,b5"},
    {"sus", "4,5"},
    {"6", "3,5,6"},
    {"m6", "b3,5,6"},
    {"M7", "3,5,7"},
    {"m7", "b3,5,b7"},
    {"mM7", "b3,5,7"},
    {"mmaj7", "b3,5,7"},
    {"mMaj7", "b3,5,7"},
    {"m(maj7)", "b3,5,7"},
    {"°7", "b3,b5,bb7"},
    {"m7b5", "b3,b5,b7"},
    {"m7♭5", "b3,b5,b7"},
    {"ø7", "b3,b5,b7"},
    {"7sus4", "4,5,b7"},
    {"9sus4", "4,5,b7,9"},
    {"7b5", "3,b5,b7"},
    {"7#5", "3,#5,b7"},
    {"7b9", "3,5,b7,b9"},
    {"7#9", "3,5,b7,#9"},
    {"add9", "3,5,9"},
    {"madd9", "b3,5,9"},
    {"6add9", "3,5,6,9"},
    {"m9", "b3,5,b7,9"},
    {"m11", "b3,5,b7,9,11"},
});

/// Semitones from the tonic to each step of a major scale.
constexpr std::array kScaleSteps{0, 2, 4, 5, 7, 9, 11};

/// Removes `prefix` from the front of `text`, if it is there.
bool consume(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

int consume_accidentals(std::string_view& text) {
  for (int semitones = 0;;) {
    if (consume(text, "#") || consume(text, "♯")) {
      ++semitones;
    } else if (consume(text, "b") || consume(text, "♭")) {
      --semitones;
    } else {
      return semitones;
    }
  }
}

std::optional<int> consume_note(std::string_view& text) {
  const std::size_t step = std::string_view("CDEFGAB").find(text.substr(0, 1));
  if (text.empty() || step == std::string_view::npos) return std::nullopt;
  text.remove_prefix(1);
  return pitch_class(kScaleSteps.at(step) + consume_accidentals(text));
}

/// Semitones above the root, which pass 11 from the octave on.
int consume_degree(std::string_view& text) {
  const int accidentals = consume_accidentals(text);
  int degree = 0;
  const char* end = std::from_chars(text.data(), text.data() + text.size(), degree).ptr;
  if (degree < 1 || degree > 13) throw std::invalid_argument("expected a degree from 1 to 13");
  text.remove_prefix(end - text.data());
  return kScaleSteps.at((degree - 1) % 7) + (degree - 1) / 7 * kPitchClasses + accidentals;
}

/// Adds the degrees of a list such as "b7,9,*5" to `label`, and takes the starred ones away.
void consume_degrees(std::string_view& text, Label& label) {
  do {
    consume(text, " ");
    const bool sounds = !consume(text, "*");
    const int semitones = consume_degree(text);
    label.extended_notes.set(pitch_class(semitones), sounds);
    if (semitones < kPitchClasses) label.notes.set(pitch_class(semitones), sounds);
  } while (consume(text, ","));
}

/// The degrees of the longest shorthand that `text` starts with.
std::optional<std::string_view> consume_shorthand(std::string_view& text) {
  const auto* best = std::ranges::max_element(kShorthands, {}, [text](const Shorthand& shorthand) {
    return text.starts_with(shorthand.text) ? shorthand.text.size() : 0;
  });
  if (!consume(text, best->text)) return std::nullopt;
  return best->degrees;
}

Label parse_chord_label(std::string_view text) {
  const std::optional root = consume_note(text);
  if (!root) throw std::invalid_argument("the root must be a capital letter from A to G");
  Label label{.root = *root, .notes = 1, .extended_notes = 1};

  const bool has_colon = consume(text, ":");
  const std::optional shorthand = consume_shorthand(text);
  if (has_colon && !shorthand && !text.starts_with('(')) {
    throw std::invalid_argument("expected a quality such as maj, min or 7 after the colon");
  }
  if (auto degrees = shorthand.value_or(has_colon ? "" : "3,5"); !degrees.empty()) {
    consume_degrees(degrees, label);
  }
  if (consume(text, "(")) {
    consume_degrees(text, label);
    if (!consume(text, ")")) throw std::invalid_argument("expected a closing bracket");
  }
  if (consume(text, "/")) {
    const std::optional note = consume_note(text);
    label.bass = pitch_class(note ? *note - label.root : consume_degree(text));
  }
  if (!text.empty()) throw std::invalid_argument(fmt::format("unexpected \"{}\"", text));
  label.bass_in_chord = label.notes[label.bass];
  label.notes.set(label.bass);
  label.extended_notes.set(label.bass);
  return label;
}

/// How badly `quality` misrepresents `label`.
int mismatch(const Label& label, Quality quality) {
  // The third says most about a chord. A wrong note is worse than a missing one.
  constexpr std::array<int, kPitchClasses> kImportance{0, 1, 1, 5, 5, 3, 3, 1, 3, 2, 2, 2};
  constexpr int kWrongNote = 4;
  const PitchSet offered = pitch_classes({0, quality});
  int cost = 0;
  for (int note = 1; note < kPitchClasses; ++note) {
    const bool wanted = label.notes[note] && (note != label.bass || label.bass_in_chord);
    if (offered[note] && !wanted) cost += kWrongNote;
    if (!offered[note] && wanted) cost += kImportance.at(note);
  }
  return cost;
}

}  // namespace

Label parse_label(std::string_view text) {
  if (text == "N" || text == "N.C." || text == "NC") return {};
  if (text == "X") return {.unknown = true};
  try {
    return parse_chord_label(text);
  } catch (const std::invalid_argument& error) {
    throw std::invalid_argument(fmt::format("\"{}\" is not a chord: {}", text, error.what()));
  }
}

Chord nearest_chord(const Label& label) {
  if (label.root < 0) return {};
  Quality best = Quality::Maj;
  for (int index = 1; index < kQualities; ++index) {
    const auto quality = static_cast<Quality>(index);
    if (mismatch(label, quality) < mismatch(label, best)) best = quality;
  }
  // Qualities beyond the model's are taken only where they fit exactly.
  const auto fits = [&](Quality quality) {
    return pitch_classes({0, quality, label.bass}) == label.extended_notes;
  };
  for (int index = kQualities; index < kAllQualities && !fits(best); ++index) {
    if (fits(static_cast<Quality>(index))) best = static_cast<Quality>(index);
  }
  return {label.root, best, label.bass};
}

}  // namespace chordcl::music
