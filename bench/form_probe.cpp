// Runs the key finder and the section finder on songs that have no audio, for training and for the
// benchmarks. training/form/probe.py is the other end, and describes the arrays.
//
//     form_probe STAGE [WEIGHTS] < songs > results

#include <array>
#include <fstream>
#include <iostream>
#include <sstream>

#include "song/evidence.hpp"
#include "song/form/letters.hpp"
#include "song/form/names.hpp"
#include "song/interpret.hpp"
#include "song/key_cues.hpp"

namespace {

using namespace chordcl;
using form::Matrix;

Matrix read_array() {
  std::array<int, 2> shape{};
  std::cin.read(reinterpret_cast<char*>(shape.data()), sizeof shape);
  Matrix array(shape[0], shape[1]);
  std::cin.read(reinterpret_cast<char*>(array.values.data()), sizeof(float) * array.values.size());
  return array;
}

void write_array(const Matrix& array) {
  const std::array shape{array.rows, array.columns};
  std::cout.write(reinterpret_cast<const char*>(shape.data()), sizeof shape);
  std::cout.write(reinterpret_cast<const char*>(array.values.data()),
                  sizeof(float) * array.values.size());
}

void add_row(Matrix& array, auto... values) {
  array.add_row(std::array{static_cast<float>(values)...});
}

std::optional<music::Rhythm> rhythm_of(const Matrix& beats) {
  if (beats.rows < 2) return {};
  music::Rhythm rhythm;
  for (int i = 0; i < beats.rows; ++i) {
    rhythm.beats.push_back({beats[i][0], static_cast<int>(beats[i][1])});
  }
  rhythm.tempo = 60 * (beats.rows - 1) / (rhythm.beats.back().time - rhythm.beats.front().time);
  return rhythm;
}

std::shared_ptr<song::Evidence> evidence_of(const Matrix& pitches, const Matrix& sound) {
  if (pitches.rows == 0) return nullptr;
  auto evidence = std::make_shared<song::Evidence>();
  for (int frame = 0; frame < pitches.rows; ++frame) {
    Chroma values;
    std::ranges::copy(pitches[frame].first(values.size()), values.begin());
    evidence->notes.add(values);
    std::ranges::copy(pitches[frame].last(values.size()), values.begin());
    evidence->bass.add(values);
  }
  evidence->onsets.period = Frames::kPeriod / 2;
  for (int frame = 0; frame < sound.rows; ++frame) {
    music::Onsets::Frame strengths;
    for (int band = 0; band < music::Onsets::kBands; ++band) {
      strengths[band] = sound[frame][band * sound.columns / music::Onsets::kBands];
    }
    evidence->onsets.add(strengths);
  }
  return evidence;
}

Song read_song() {
  Song song;
  const Matrix chords = read_array();
  for (int i = 0; i < chords.rows; ++i) {
    const auto row = chords[i];
    song.chords.push_back(
        {row[0], row[1], {static_cast<int>(row[2]), static_cast<music::Quality>(row[3])}});
  }
  song.end = song.chords.back().end;
  song.rhythm = rhythm_of(read_array());
  const Matrix pitches = read_array();
  song.evidence = evidence_of(pitches, read_array());
  return song;
}

void write_sections(Song& song) {
  song::find_sections(song);
  Matrix rows;
  for (const music::Section& section : song.sections) {
    const auto like = std::ranges::find(song.sections, section.label, &music::Section::label);
    add_row(rows, section.start, section.end, like - song.sections.begin(),
            std::ranges::find(form::kNames, section.name) - form::kNames.begin());
  }
  write_array(rows);
}

void write_keys(const Song& song) {
  Matrix rows;
  for (const auto& [start, end, key] : song.keys) {
    add_row(rows, start, end, key.tonic + music::kPitchClasses * static_cast<int>(key.mode));
  }
  write_array(rows);
}

void write_key_cues(const Song& song) {
  const auto harmonies = song::harmonies_of(song.chords, song.evidence.get(), song.start);
  Matrix cues(song::KeyRows, music::kPitchClasses);
  for (std::size_t i = 0; i < harmonies.size(); ++i) song::add_key_cues(cues, harmonies, i);
  if (!harmonies.empty()) song::set_ends(cues, harmonies.front(), harmonies.back());
  write_array(cues);
}

/// The times of the bars or sections, then what one network is told of them.
void write_cues(const Song& song, std::string_view stage, const tensors::Tensors& weights) {
  const std::vector<music::Bar> bars = music::lay_into_bars(song.chords, *song.rhythm);
  const form::Piece piece(song, bars);
  const form::Cues cues = form::cues_of(piece);
  Matrix times;
  if (stage == "bars") {
    for (const music::Bar& bar : bars) add_row(times, bar.start(), bar.end());
    for (const Matrix& array : {times, cues.values, cues.links, cues.link_weights}) {
      write_array(array);
    }
    return;
  }
  const form::BarScores scores = form::score_bars(weights, cues);
  const std::vector<form::Stretch> sections = form::best_sections(scores);
  for (const auto [first, end] : sections) add_row(times, bars[first].start(), bars[end - 1].end());
  write_array(times);
  const Matrix pairs = form::pair_cues(piece, scores, sections);
  write_array(stage == "pairs" ? pairs
                               : form::name_cues(piece, scores, sections,
                                                 form::group_sections(weights, pairs, sections)));
}

}  // namespace

int main(int count, char** arguments) {
  if (count < 2) return 2;
  const std::string_view stage = arguments[1];
  tensors::Tensors weights;
  if (count > 2) {
    std::stringstream file;
    file << std::ifstream(arguments[2], std::ios::binary).rdbuf();
    weights = tensors::read(file.str());
  }
  // Reading flushes the results of the song before.
  while (std::cin.peek() != std::char_traits<char>::eof()) {
    Song song = read_song();
    if (stage == "key_cues") {
      write_key_cues(song);
      continue;
    }
    song::find_keys(song);
    if (stage == "keys") {
      write_keys(song);
    } else if (stage == "sections") {
      write_sections(song);
    } else {
      write_cues(song, stage, weights);
    }
  }
}
