#include "tests/fuzz/targets.hpp"

#include <unistd.h>

#include <cmath>
#include <filesystem>
#include <fstream>
#include <stdexcept>

#include "audio/source.hpp"
#include "chordcl/files.hpp"
#include "chordcl/music/naming.hpp"
#include "formats/lab_file.hpp"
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

void try_lab(std::string_view bytes) {
  std::vector<music::TimedLabel> labels;
  try {
    labels = formats::parse_lab(bytes);
  } catch (const std::runtime_error&) {
    return;
  }
  promise(!labels.empty(), "there is a chord");
  double time = labels.front().start;
  for (const music::TimedLabel& timed : labels) {
    promise(timed.start == time && timed.end > time, "chords are in order and without gaps");
    time = timed.end;
  }
  const music::Tally segmentation = music::compare(labels, labels).tallies.back();
  promise(std::abs(segmentation.percent().value_or(0) - 100) < 1e-3, "a file matches itself");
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
  } catch (const std::runtime_error& error) {
    promise(*error.what() != '\0', "a refusal has a cause");
  }
}

}  // namespace

void try_parser(std::string_view parser, std::string_view bytes) {
  if (parser == "label") return try_label(bytes);
  if (parser == "lab") return try_lab(bytes);
  if (parser == "cache") return try_cache(bytes);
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
