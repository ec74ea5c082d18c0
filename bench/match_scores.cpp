// Prints the chords of one clip as a .lab file with both confidences, from the rows of
// dsp::FrameScores on standard input. For songs that have logits and no audio.

#include <fmt/core.h>

#include <cstdio>

#include "chordcl/music/naming.hpp"
#include "dsp/matcher.hpp"
#include "dsp/model.hpp"

int main() {
  using namespace chordcl;
  dsp::Matcher matcher(music::Vocabulary::Full, 0);
  double seconds = 0;
  for (dsp::FrameScores scores{}; std::fread(&scores, sizeof scores, 1, stdin) == 1;) {
    matcher.push(scores);
    seconds += static_cast<double>(dsp::kHop) / dsp::kSampleRate;
  }
  matcher.finish(seconds);
  for (const music::TimedChord& timed : matcher.take()) {
    fmt::print("{:.3f} {:.3f} {} {:.3f} {:.3f}\n", timed.start, timed.end,
               music::harte_label(timed.chord), timed.confidence, timed.triad_confidence);
  }
}
