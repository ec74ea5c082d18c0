#include "music/degrees.hpp"

#include <algorithm>
#include <cstdlib>
#include <limits>

namespace chordcl::music {
namespace {

int cost_of_saying(const Departure& departure, Degrees degrees) {
  int cost = 0;
  // A seventh belongs in the stem: "9add6", and not "6/9addb7".
  for (const Degree degree : departure.added) cost += degree.number == 7 ? 7 : 6;
  const bool suspended = degrees.has({2}) || degrees.has({4});
  for (const Degree degree : departure.omitted) {
    // Players often leave out a root, third or fifth, but nobody calls add9 "maj9 without its 7".
    const bool usual =
        degree.number == 1 || degree.number == 5 || (degree.number == 3 && !suspended);
    cost += departure.is_altered(degree) ? 2 : usual ? 4 : 14;
  }
  return cost;
}

}  // namespace

std::string Degree::name() const {
  return std::string(std::abs(alter), alter > 0 ? '#' : 'b') + std::to_string(number);
}

void Degrees::omit(Degree degree) {
  remove(degree);
  if (degree == Degree{3, -1}) bits |= kSilentMinorThird;
}

std::vector<Degree> Degrees::list() const {
  std::vector<Degree> degrees;
  for (std::size_t index = 0; index < kDegrees.size(); ++index) {
    if ((bits >> index & 1U) != 0) degrees.push_back(kDegrees[index]);
  }
  return degrees;
}

bool Departure::is_altered(Degree degree) const {
  return (degree.number == 5 || degree.number >= 9) &&
         std::ranges::count(omitted, Degree{degree.number}) > 0 &&
         std::ranges::count(added, degree.number, &Degree::number) > 0;
}

Departure depart(Degrees degrees, std::span<const Stem> stems) {
  // Nearly every chord is one of them, and a book names chords by the hundred thousand.
  const auto plain = std::ranges::find(stems, degrees, &Stem::degrees);
  if (plain != stems.end()) return {*plain};
  Departure best;
  int least = std::numeric_limits<int>::max();
  for (const Stem& stem : stems) {
    if (stem.degrees.is_minor() != degrees.is_minor()) continue;
    Departure departure{stem, stem.degrees.list(), degrees.list()};
    std::erase_if(departure.omitted, [&](Degree degree) { return degrees.has(degree); });
    std::erase_if(departure.added, [&](Degree degree) { return stem.degrees.has(degree); });
    // Nobody names a suspension, a sixth or an altered fifth only to take it back.
    const auto is_taken_back = [](Degree degree) {
      return degree.number % 2 == 0 || (degree.number == 5 && degree.alter != 0);
    };
    if (std::ranges::any_of(departure.omitted, is_taken_back)) continue;
    if (const int cost = cost_of_saying(departure, degrees); cost < least) {
      best = departure;
      least = cost;
    }
  }
  return best;
}

}  // namespace chordcl::music
