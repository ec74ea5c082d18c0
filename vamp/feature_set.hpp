#pragma once

#include <vector>

#include "vamp/outputs.hpp"

namespace chordcl::vamp {

/// The features of all outputs, laid out as a host reads them.
class FeatureSet {
 public:
  /// Without any feature.
  FeatureSet();
  /// `origin` is the host's time of the first sample, in seconds.
  FeatureSet(const Sheet& sheet, double origin);

  /// One for each output, valid while this lives.
  VampFeatureList* lists() { return lists_.data(); }

 private:
  std::vector<Features> features_;
  std::vector<std::vector<VampFeatureUnion>> records_;
  std::vector<VampFeatureList> lists_;
};

}  // namespace chordcl::vamp
