#include <algorithm>
#include <map>

#include "song/form/letters.hpp"
#include "song/form/names.hpp"
#include "song/interpret.hpp"

namespace chordcl::song {
namespace {

using Bars = std::span<const music::Bar>;

/// This is one section: a phrase, a riff or one turn of a blues, with a pickup and a last chord.
constexpr std::size_t kMostBarsWithoutForm = 15;
/// So short a tail to a section of the same name is that section's end.
constexpr int kMostBarsInTag = 4;
/// An excerpt's sections get no names.
constexpr double kShortestSongSeconds = 60;
/// Longer than nearly any song. More bars are taken this many at a time, so time grows linearly.
constexpr std::size_t kMostBarsInPiece = 400;

/// The bars at the front that belong to one pulse.
Bars first_pulse(Bars bars) {
  return {bars.begin(), std::ranges::upper_bound(bars, bars.front().pulse, {}, &music::Bar::pulse)};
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
  form::name_returns_of_intro(names, sections, groups);
  if (piece.seconds({0, piece.size()}) < kShortestSongSeconds) {
    std::ranges::fill(names, form::Unnamed);
  }
  std::map<int, std::string> letters;
  for (std::size_t i = 0; i < sections.size(); ++i) {
    const double end = bars[sections[i].end - 1].end();
    const bool is_tag = i > 0 && sections[i].bars() <= kMostBarsInTag &&
                        (groups[i] != groups[i - 1] || sections[i].bars() < sections[i - 1].bars());
    if (is_tag && names[i] != form::Unnamed && names[i] == names[i - 1]) {
      song.sections.back().end = end;
      continue;
    }
    std::string& letter = letters[groups[i]];
    if (letter.empty()) letter = form::letter_of(letters_used++);
    song.sections.push_back(
        {bars[sections[i].first].start(), end, letter, std::string(form::kNames.at(names[i]))});
  }
  return sections.back().end;
}

}  // namespace

void find_sections(Song& song) {
  song.sections.clear();
  if (!song.rhythm) return;
  const std::vector<music::Bar> bars = music::lay_into_bars(song.chords, *song.rhythm);
  int letters_used = 0;
  for (Bars rest = bars; !rest.empty();) {
    rest = rest.subspan(add_piece(song, first_pulse(rest), letters_used));
  }
  name_sections_by_words(song);
}

}  // namespace chordcl::song
