// Prints the chords of raw floats on standard input, as they become final:
//   ffmpeg -i song.mp3 -f f32le -ar 44100 -ac 2 - | push_samples 44100 2
#include <chordcl/chordcl.hpp>
#include <cstdio>
#include <stdexcept>

namespace {

void print(const std::vector<chordcl::Chord>& chords) {
  for (const chordcl::Chord& chord : chords) {
    std::printf("%.2f %s\n", chord.start, chord.name.c_str());
  }
}

}  // namespace

int main(int argc, char** argv) {
  try {
    if (argc != 3) throw std::runtime_error("usage: push_samples RATE CHANNELS");
    const int channels = std::stoi(argv[2]);
    chordcl::Stream stream(std::stod(argv[1]), channels);
    constexpr std::size_t kFrames = 1000;
    std::vector<float> samples(kFrames * channels);
    while (const auto frames =
               std::fread(samples.data(), sizeof(float) * channels, kFrames, stdin)) {
      stream.push(samples.data(), frames);
      print(stream.take());
    }
    print(stream.finish().chords);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
