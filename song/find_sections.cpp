#include <algorithm>

#include "song/form/letters.hpp"
#include "song/form/names.hpp"
#include "song/interpret.hpp"

namespace chordcl::song {
namespace {

using Bars = std::span<const music::Bar>;

/// This is one section: a phrase, a riff or one turn of a blues, with a pickup and a last chord.
constexpr std::size_t kMostBarsWithoutForm = 15;
/// An excerpt's sections get no names.
constexpr double kShortestSongSeconds = 60;
/// Longer than nearly any song. More bars are taken this many at a time, so time grows linearly.
constexpr std::size_t kMostBarsInPiece = 400;

/// The bars at the front that belong to one pulse.
Bars first_pulse(Bars bars, const music::Rhythm& rhythm) {
  const auto pulse_of = [&](const music::Bar& bar) {
    return music::pulse_at(rhythm, bar.middle()).start;
  };
  return {bars.begin(), std::ranges::upper_bound(bars, pulse_of(bars.front()), {}, pulse_of)};
}

/// Adds the sections of the piece that `bars` begin with, and returns how many bars it has.
std::size_t add_piece(Song& song, Bars bars, int& letters_used) {
  if (bars.size() <= kMostBarsWithoutForm) {
    song.sections.push_back(
        {bars.front().start(), bars.back().end(), form::letter_of(letters_used++)});
    return bars.size();
  }
  const tensors::Tensors& weights = form::shipped_weights();
  const form::Piece piece(song, bars.first(std::min(bars.size(), kMostBarsInPiece)));
  const form::BarScores scores = form::score_bars(weights, form::cues_of(piece));
  std::vector<form::Stretch> sections = form::best_sections(scores);
  const bool goes_on = bars.size() > kMostBarsInPiece;
  // These end where the piece was cut, so they are left to the next.
  if (goes_on) sections.resize(sections.size() - 2);

  const std::vector<int> groups =
      form::group_sections(weights, form::pair_cues(piece, scores, sections), sections);
  std::vector<form::Name> names = form::choose_names(
      form::perceptron(weights, "names", form::name_cues(piece, scores, sections, groups)), groups);
  if (piece.seconds({0, piece.size()}) < kShortestSongSeconds) {
    std::ranges::fill(names, form::Unnamed);
  }
  for (std::size_t i = 0; i < sections.size(); ++i) {
    song.sections.push_back({bars[sections[i].first].start(), bars[sections[i].end - 1].end(),
                             form::letter_of(letters_used + groups[i]),
                             std::string(form::kNames.at(names[i]))});
  }
  letters_used += std::ranges::max(groups) + 1;
  return sections.back().end;
}

}  // namespace

void find_sections(Song& song) {
  song.sections.clear();
  if (!song.rhythm) return;
  const std::vector<music::Bar> bars = music::lay_into_bars(song.chords, *song.rhythm);
  int letters_used = 0;
  for (Bars rest = bars; !rest.empty();) {
    rest = rest.subspan(add_piece(song, first_pulse(rest, *song.rhythm), letters_used));
  }
}

}  // namespace chordcl::song
