// Prints the chords of raw 44.1 kHz stereo floats on standard input, as they become final:
//   ffmpeg -i song.mp3 -f f32le -ar 44100 -ac 2 - | push_samples
#include <chordcl/chordcl.hpp>
#include <cstdio>

namespace {

void print(const std::vector<chordcl::Chord>& chords) {
  for (const chordcl::Chord& chord : chords)
    std::printf("%.2f %s\n", chord.start, chord.name.c_str());
}

}  // namespace

int main() {
  constexpr int kChannels = 2;
  constexpr std::size_t kFrames = 1000;
  chordcl::Stream stream(44100, kChannels);
  std::vector<float> samples(kFrames * kChannels);
  while (const auto frames =
             std::fread(samples.data(), sizeof(float) * kChannels, kFrames, stdin)) {
    stream.push(samples.data(), frames);
    print(stream.take());
  }
  print(stream.finish().chords);
}
