#include "song/form/piece.hpp"

#include <algorithm>
#include <cmath>

namespace chordcl::form {
namespace {

/// Squared distances and a spread that are mere noise: bars that differ no more are all alike.
constexpr float kLeastHarmonyDistance = 1;
constexpr float kLeastGrooveDistance = 0.1F;
constexpr float kLeastTimbreDistance = 0.03F;
constexpr float kLeastLikenessSpread = 0.02F;
constexpr float kMostLikeness = 4;

Matrix squared_distances(const Matrix& rows) {
  Matrix distances = dot_products(rows);
  std::vector<float> squares(rows.rows);
  for (int i = 0; i < rows.rows; ++i) squares[i] = distances[i][i];
  for (int i = 0; i < rows.rows; ++i) {
    const auto row = distances[i];
    for (int j = 0; j < rows.rows; ++j) row[j] = squares[i] + squares[j] - 2 * row[j];
  }
  return distances;
}

float closeness(float squared, float usual) {
  const float root = usual / (usual + squared);
  return root * root;
}

/// The tonic of the major key with the same notes.
int signature_at(const Song& song, double time) {
  const music::Key key = music::key_at(song.keys, time).value_or(music::Key{});
  return music::pitch_class(key.tonic + (key.mode == music::Mode::Minor ? 3 : 0));
}

}  // namespace

Likeness::Likeness(const Matrix& rows, float least_distance) : bars(squared_distances(rows)) {
  const auto mean_of = [&](const auto& value_of) {
    double sum = 0;
    for (const float value : bars.values) sum += value_of(value);
    return static_cast<float>(sum / static_cast<double>(bars.values.size()));
  };
  usual_distance = least_distance + mean_of([](float squared) { return squared; });
  mean = mean_of([&](float squared) { return closeness(squared, usual_distance); });
  const float variance = mean_of([&](float squared) {
    const float deviation = closeness(squared, usual_distance) - mean;
    return deviation * deviation;
  });
  spread = std::sqrt(variance) + kLeastLikenessSpread;
  for (float& value : bars.values) value = at_distance(value);
}

float Likeness::at_distance(float squared) const {
  return std::min((closeness(squared, usual_distance) - mean) / spread, kMostLikeness);
}

Piece::Piece(const Song& whole, std::span<const music::Bar> its_bars)
    : song(whole),
      bars(its_bars),
      profiles(profiles_of(song, bars)),
      harmony(profiles.harmony, kLeastHarmonyDistance),
      groove(profiles.groove, kLeastGrooveDistance),
      timbre(profiles.timbre, kLeastTimbreDistance) {
  if (song.keys.size() < 2) return;
  Matrix in_one_key = profiles.harmony;
  for (int bar = 0; bar < size(); ++bar) {
    transpose_down(in_one_key[bar], signature_at(song, bars[bar].middle()));
  }
  std::ranges::transform(
      harmony.bars.values, squared_distances(in_one_key).values, harmony.bars.values.begin(),
      [&](float heard, float squared) { return std::max(heard, harmony.at_distance(squared)); });
}

}  // namespace chordcl::form
