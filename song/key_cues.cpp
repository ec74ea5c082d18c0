#include "song/key_cues.hpp"

#include <cmath>

#include "song/evidence.hpp"

namespace chordcl::song {
namespace {

/// A riff's note must be this likely, and last this long; drums, speech and noise fall short.
constexpr float kLeastRiffNote = 0.3F;
constexpr int kFewestRiffFrames = 2;

KeyRow kind_of(music::Quality quality) {
  switch (music::triad(quality)) {
    case music::Quality::Maj:
      return MajorRow;
    case music::Quality::Min:
      return MinorRow;
    case music::Quality::Dim:
      return DiminishedRow;
    case music::Quality::Power:
      return BareRow;
    default:
      return SuspendedRow;
  }
}

int minor_flag(const Harmony& harmony) {
  return harmony.kind == MinorRow || harmony.kind == DiminishedRow ? 1 : 0;
}

/// Gathers chords, and riffs' notes, with what was heard during each.
class Harmonies {
 public:
  Harmonies(const Evidence* evidence, double start)
      : evidence_(evidence), start_(start), frames_(evidence ? evidence->notes.frames() : 0) {}

  void add(const music::TimedChord& timed) {
    const music::Chord& chord = timed.chord;
    const KeyRow kind = kind_of(chord.quality);
    if (list.empty() || list.back().root != chord.root || list.back().kind != kind) {
      list.push_back({.start = timed.start, .root = chord.root, .kind = kind});
    }
    list.back().seconds += timed.end - timed.start;
    const auto seconds = static_cast<float>(timed.end - timed.start);
    auto& times = list.back().times;
    const music::PitchSet tones = music::pitch_classes(chord);
    times[kind][chord.root] += seconds;
    if (tones[music::pitch_class(chord.root - 2)]) times[FlatSeventhRow][chord.root] += seconds;
    if (tones[music::pitch_class(chord.root - 1)]) times[MajorSeventhRow][chord.root] += seconds;

    const auto [notes, bass] = heard_during(timed);
    for (int note = 0; note < music::kPitchClasses; ++note) {
      times[NoteRow][note] += seconds * notes[note];
      times[BassRow][note] += seconds * bass[note];
      times[tones[note] ? MissingRow : AddedRow][note] +=
          seconds * (tones[note] ? std::max(1 - notes[note], 0.F) : notes[note]);
    }
  }

  /// Where there is no chord there may be a line of single notes.
  void add_riff(const music::TimedChord& timed) {
    const int end = frame_at(timed.end);
    for (int first = frame_at(timed.start), next = 0; first < end; first = next) {
      const int note = riff_note(first);
      for (next = first + 1; next < end && riff_note(next) == note;) ++next;
      if (note < 0 || next - first < kFewestRiffFrames) continue;
      add({start_ + first * Frames::kPeriod,
           std::min(start_ + next * Frames::kPeriod, timed.end),
           {note, music::Quality::Power}});
    }
  }

  std::vector<Harmony> list;

 private:
  [[nodiscard]] int frame_at(double time) const {
    return static_cast<int>(
        std::clamp<double>(std::ceil((time - start_) / Frames::kPeriod - 1e-6), 0, frames_));
  }

  /// -1 for none.
  [[nodiscard]] int riff_note(int frame) const {
    const Chroma bass = evidence_->bass.at(frame);
    const auto note = static_cast<int>(std::ranges::max_element(bass) - bass.begin());
    return evidence_->notes.at(frame)[note] >= kLeastRiffNote ? note : -1;
  }

  /// The mean notes and bass; without evidence, the chord's own.
  [[nodiscard]] std::array<Chroma, 2> heard_during(const music::TimedChord& timed) const {
    Chroma notes{};
    Chroma bass{};
    const int first = frame_at(timed.start);
    const int end = frame_at(timed.end);
    for (int frame = first; frame < end; ++frame) {
      form::add_scaled(notes, evidence_->notes.at(frame), 1.F / static_cast<float>(end - first));
      form::add_scaled(bass, evidence_->bass.at(frame), 1.F / static_cast<float>(end - first));
    }
    // A chord that a person put in the place of another is taken at its word.
    if (first >= end || (notes[timed.chord.root] < kLeastRiffNote)) {
      const music::PitchSet tones = music::pitch_classes(timed.chord);
      for (int note = 0; note < music::kPitchClasses; ++note) notes[note] = tones[note] ? 1 : 0;
      bass = {};
      bass[music::pitch_class(timed.chord.root + timed.chord.bass)] = 1;
    }
    return {notes, bass};
  }

  const Evidence* evidence_;
  double start_;
  int frames_;
};

}  // namespace

std::vector<Harmony> harmonies_of(std::span<const music::TimedChord> chords,
                                  const Evidence* evidence, double start) {
  Harmonies harmonies(evidence, start);
  for (const music::TimedChord& timed : chords) {
    if (timed.chord.is_none()) {
      harmonies.add_riff(timed);
    } else if (timed.end > timed.start) {
      harmonies.add(timed);
    }
  }
  return std::move(harmonies.list);
}

void add_key_cues(form::Matrix& cues, std::span<const Harmony> harmonies, std::size_t i) {
  const Harmony& now = harmonies[i];
  for (int row = 0; row < EntryRow; ++row) {
    form::add_scaled(cues[row], now.times[row], static_cast<float>(now.weight() / now.seconds));
  }
  // A riff's quick notes must not outvote chords.
  const auto count = static_cast<float>(std::min(now.seconds, 1.0));
  cues[EntryRow][now.root] += count;
  if (i == 0) return;
  const Harmony& before = harmonies[i - 1];
  const int thirds = 2 * minor_flag(before) + minor_flag(now);
  const int step = music::pitch_class(now.root - before.root);
  cues[ChangeRow + thirds * music::kPitchClasses + step][now.root] += count;
}

void set_ends(form::Matrix& cues, const Harmony& first, const Harmony& last) {
  for (int row = FirstRow; row < ChangeRow; ++row) std::ranges::fill(cues[row], 0);
  const auto mark = [&](int row, const Harmony& harmony) {
    cues[row + (harmony.kind == BareRow ? 2 : minor_flag(harmony))][harmony.root] =
        static_cast<float>(std::sqrt(harmony.weight()));
  };
  mark(FirstRow, first);
  mark(LastRow, last);
}

}  // namespace chordcl::song
