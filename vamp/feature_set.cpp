#include "vamp/feature_set.hpp"

#include <cmath>
#include <utility>

namespace chordcl::vamp {
namespace {

std::pair<int, int> seconds_and_nanoseconds(double time) {
  constexpr long long kSecond = 1'000'000'000;
  const long long nanoseconds = std::llround(time * kSecond);
  return {static_cast<int>(nanoseconds / kSecond), static_cast<int>(nanoseconds % kSecond)};
}

/// All features, and then all their durations.
std::vector<VampFeatureUnion> records_of(Features& features, double origin) {
  std::vector<VampFeatureUnion> records(2 * features.size());
  for (std::size_t index = 0; index < features.size(); ++index) {
    auto& [time, end, label, values] = features[index];
    const auto start = seconds_and_nanoseconds(origin + time);
    const auto length = seconds_and_nanoseconds(end.value_or(time) - time);
    records[index].v1 = {
        1,           start.first, start.second, static_cast<unsigned>(values.size()), values.data(),
        label.data()};
    records[features.size() + index].v2 = {end ? 1 : 0, length.first, length.second};
  }
  return records;
}

}  // namespace

FeatureSet::FeatureSet() : lists_(outputs().size()) {}

FeatureSet::FeatureSet(const Sheet& sheet, double origin) {
  for (const Output& output : outputs()) features_.push_back(output.features(sheet));
  for (Features& features : features_) {
    records_.push_back(records_of(features, origin));
    lists_.push_back({static_cast<unsigned>(features.size()), records_.back().data()});
  }
}

}  // namespace chordcl::vamp
