#include "tests/fuzz/targets.hpp"

#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <utility>

#include "audio/id3.hpp"
#include "audio/page_sound.hpp"
#include "audio/source.hpp"
#include "audio/tags.hpp"
#include "chordcl/corrections.hpp"
#include "chordcl/files.hpp"
#include "chordcl/inputs.hpp"
#include "chordcl/music/naming.hpp"
#include "formats/lab_timeline.hpp"
#include "formats/scoring_readers.hpp"
#include "opencl/cache.hpp"

namespace chordcl::test {
namespace {

namespace fs = std::filesystem;

void promise(bool kept, const char* what) {
  if (!kept) throw std::logic_error(what);
}

struct ScratchFolder {
  ScratchFolder() { fs::create_directory(path); }
  ~ScratchFolder() {
    std::error_code ignored;
    fs::remove_all(path, ignored);
  }
  fs::path path = fs::temp_directory_path() / ("chordcl-fuzz-" + std::to_string(getpid()));
};

void try_label(std::string_view bytes) {
  music::Chord chord;
  try {
    chord = music::parse_chord(bytes);
  } catch (const std::invalid_argument&) {
    return;
  }
  promise(chord.root < music::kPitchClasses, "the root is a pitch class");
  promise(music::parse_chord(music::harte_label(chord)) == chord, "our own label reads back");
  promise(music::parse_chord(music::chord_name(chord)) == chord, "our own name reads back");
}

void try_scoring(std::string_view bytes) {
  const auto is_read = [](const auto& read) {
    try {
      read();
      return true;
    } catch (const std::runtime_error&) {
      return false;
    }
  };
  is_read([&] { formats::parse_scored_key(bytes); });
  if (std::vector<music::TimedLabel> labels;
      is_read([&] { labels = formats::parse_scored_chords(bytes); }) && !labels.empty()) {
    const music::Tally segmentation = music::compare(labels, labels).tallies.back();
    promise(std::abs(segmentation.percent().value_or(0) - 100) < 1e-3, "a file matches itself");
  }
  if (std::vector<music::Beat> beats; is_read([&] { beats = formats::parse_beats(bytes); })) {
    std::vector<double> times(beats.size());
    std::ranges::transform(beats, times.begin(), &music::Beat::time);
    promise(music::compare_beats(times, times).at_any_level <= 1, "a score is at most 1");
  }
  if (std::vector<music::Section> sections;
      is_read([&] { sections = formats::parse_sections(bytes); }) && !sections.empty() &&
      sections.back().end < 600) {
    promise(music::compare_sections(sections, sections).pairwise <= 1, "a score is at most 1");
  }
}

void try_lab(std::string_view bytes) {
  try_scoring(bytes);
  Corrections read;
  try {
    read = parse_corrections(bytes,
                             bytes.size() % 2 == 0 ? std::nullopt : std::optional(music::Key{}));
  } catch (const FormatError&) {
    return;
  }
  promise(!read.labels.empty(), "there is a chord");
  double time = read.labels.front().start;
  for (const WrittenChord& timed : read.labels) {
    promise(timed.start == time && timed.end > time, "chords are in order and without gaps");
    time = timed.end;
  }
}

void try_cache(std::string_view bytes) {
  const ScratchFolder folder;
  const opencl::Cache cache(folder.path);
  cache.store("key", bytes);
  promise(cache.load("key") == bytes, "what was stored is loaded");

  const fs::path entry = *fs::directory_iterator(folder.path);
  // First over the entry's start, then in its place.
  for (const auto mode : {std::ios::in, std::ios::trunc}) {
    cache.store("key", "program");
    std::ofstream(entry, std::ios::binary | mode) << bytes;
    const std::string changed = read_file(entry);
    if (const std::optional loaded = cache.load("key")) {
      cache.store("key", *loaded);
      promise(read_file(entry).starts_with(changed), "only what a store writes is loaded");
    }
  }
}

void try_audio(std::string_view bytes) {
  const ScratchFolder folder;
  std::ofstream(folder.path / "sound", std::ios::binary) << bytes;
  try {
    const auto source = audio::open_file(folder.path / "sound", {bytes.size() % 2 * 0.1, 20});
    std::vector<float> samples(4096);
    while (source->read(samples) > 0) {
      for (const float sample : samples) promise(std::isfinite(sample), "samples are finite");
    }
    audio::ByteStream again(folder.path / "sound");
    const std::optional copy = audio::copy_sound(again, {bytes.size() % 3 * 0.05});
    promise(!copy || !copy->bytes.empty(), "a copy holds sound");
  } catch (const std::runtime_error& error) {
    promise(*error.what() != '\0', "a refusal has a cause");
  }
}

void try_id3(std::string_view bytes) {
  const Tags tags = audio::read_id3(bytes);
  promise(audio::is_utf8(tags.title + tags.artist + tags.lyrics), "tags are UTF-8");
}

void try_playlist(std::string_view bytes) {
  const ScratchFolder folder;
  std::ofstream(folder.path / "list.m3u", std::ios::binary) << bytes;
  try {
    int line = 0;
    for (const PlaylistEntry& entry : read_playlist(folder.path / "list.m3u")) {
      promise(std::exchange(line, entry.line) < entry.line, "entries are in order");
      promise(entry.path.empty() != entry.problem.empty(), "an entry is a path or a problem");
    }
  } catch (const FileError& error) {
    promise(*error.what() != '\0', "a refusal has a cause");
  }
}

}  // namespace

void try_parser(std::string_view parser, std::string_view bytes) {
  if (parser == "label") return try_label(bytes);
  if (parser == "lab") return try_lab(bytes);
  if (parser == "song") return try_song(bytes);
  if (parser == "lyrics") return try_lyrics(bytes);
  if (parser == "cache") return try_cache(bytes);
  if (parser == "id3") return try_id3(bytes);
  if (parser == "playlist") return try_playlist(bytes);
  promise(parser == "audio", "the parser is known");
  try_audio(bytes);
}

}  // namespace chordcl::test

/// For libFuzzer.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  static const char* const kParser = std::getenv("CHORDCL_PARSER");
  chordcl::test::try_parser(kParser, {data, size});
  return 0;
}
