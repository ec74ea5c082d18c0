// The core library alone, from raw mono floats through a saved song to the names of its chords:
//   print_chords FILE RATE
#include <cstring>
#include <iostream>

#include "chordcl/files.hpp"
#include "chordcl/formats.hpp"
#include "chordcl/stream.hpp"

int main(int argc, char** argv) {
  using namespace chordcl;
  if (argc != 3) return 2;
  const std::string bytes = read_file(argv[1]);
  std::vector<float> samples(bytes.size() / sizeof(float));
  std::memcpy(samples.data(), bytes.data(), samples.size() * sizeof(float));
  write_file("song.json",
             format_named("json")->write(arrange(analyse(samples, std::stod(argv[2]), 1))));
  const Sheet sheet = arrange(parse_song(read_file("song.json")));
  for (const auto& timed : sheet.chords) std::cout << sheet.name(timed.chord, timed.start) << '\n';
}
