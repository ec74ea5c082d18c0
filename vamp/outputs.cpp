#include "vamp/outputs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "chordcl/music/naming.hpp"

namespace chordcl::vamp {
namespace {

/// Hosts colour a stretch by its value.
Feature stretch(double start, double end, std::string label, auto value) {
  return {std::max(start, 0.), end, std::move(label), {static_cast<float>(value)}};
}

Features chords_of(const Sheet& sheet) {
  Features chords;
  for (const music::TimedChord& timed : sheet.chords) {
    chords.push_back(stretch(timed.start, timed.end, sheet.name(timed.chord, timed.start),
                             timed.chord.root + 1));
  }
  return chords;
}

Features keys_of(const Sheet& sheet) {
  Features keys;
  for (const auto& [start, end, key] : sheet.keys) {
    const int number = key.tonic + (key.mode == music::Mode::Minor ? 13 : 1);
    keys.push_back(stretch(start, end, key_name(key), number));
  }
  return keys;
}

Features beats_of(const Sheet& sheet) {
  Features beats;
  if (!sheet.song.rhythm) return beats;
  for (const music::Beat& beat : sheet.song.rhythm->beats) {
    beats.push_back({.time = beat.time, .label = std::to_string(beat.position)});
  }
  return beats;
}

Features bars_of(const Sheet& sheet) {
  Features bars;
  for (std::size_t bar = 0; sheet.song.rhythm && bar < sheet.bars.size(); ++bar) {
    // The pulse may reach back to before the recording.
    bars.push_back({.time = std::max(sheet.bars[bar].start(), 0.),
                    .label = std::to_string(sheet.bar_number(bar))});
  }
  return bars;
}

Features sections_of(const Sheet& sheet) {
  Features sections;
  std::map<std::string, std::size_t> numbers;
  for (const music::Section& section : sheet.song.sections) {
    const std::string name = section.name.empty() ? "Part " + section.label : section.name;
    const std::size_t number = numbers.emplace(section.label, numbers.size() + 1).first->second;
    sections.push_back(stretch(section.start, section.end, name, number));
  }
  return sections;
}

Features chroma_of(const Sheet& sheet) {
  Features frames;
  for (const Chroma& chroma : sheet.song.frames.chroma) {
    frames.push_back({.time = static_cast<double>(frames.size()) * Frames::kPeriod,
                      .values = {chroma.begin(), chroma.end()}});
  }
  return frames;
}

Features tuning_of(const Sheet& sheet) {
  const Song& song = sheet.song;
  return {
      stretch(song.start, song.end, fmt::format("A = {:.1f} Hz", song.tuning_hz), song.tuning_hz)};
}

VampOutputDescriptor instants(const char* identifier, const char* name, const char* description) {
  VampOutputDescriptor output{};
  output.identifier = identifier;
  output.name = name;
  output.description = description;
  output.unit = "";
  output.hasFixedBinCount = 1;
  output.sampleType = vampVariableSampleRate;
  return output;
}

VampOutputDescriptor stretches(const char* identifier, const char* name, const char* description) {
  VampOutputDescriptor output = instants(identifier, name, description);
  output.hasDuration = 1;
  output.binCount = 1;
  return output;
}

VampOutputDescriptor chroma_grid() {
  static std::array notes{"C", "C#", "D", "Eb", "E", "F", "F#", "G", "Ab", "A", "Bb", "B"};
  VampOutputDescriptor output =
      instants("chroma", "Chroma", "The probability that each pitch class is in the chord");
  output.binCount = notes.size();
  output.binNames = notes.data();
  output.hasKnownExtents = 1;
  output.maxValue = 1;
  output.sampleType = vampFixedSampleRate;
  output.sampleRate = 1 / Frames::kPeriod;
  return output;
}

VampOutputDescriptor tuning_value() {
  VampOutputDescriptor output = stretches("tuning", "Tuning", "The frequency of A4");
  output.unit = "Hz";
  return output;
}

}  // namespace

std::span<const Output> outputs() {
  static const std::array kOutputs{
      Output{stretches("chords", "Chords", "Each chord, as musicians write it"), chords_of},
      Output{stretches("key", "Key", "The key, and each change of key"), keys_of},
      Output{instants("beats", "Beats", "Each beat, with its place in the bar"), beats_of},
      Output{instants("bars", "Bars", "Each bar line, with the bar's number"), bars_of},
      Output{stretches("sections", "Sections", "Verses, choruses and other parts"), sections_of},
      Output{chroma_grid(), chroma_of},
      Output{tuning_value(), tuning_of},
  };
  return kOutputs;
}

}  // namespace chordcl::vamp
