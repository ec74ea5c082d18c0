#pragma once

#include "song/form/network.hpp"

namespace chordcl::form {

/// What speaks for two sections being alike: a row for each section with each earlier one.
Matrix pair_cues(const Piece& piece, const BarScores& scores, std::span<const Stretch> sections);

/// For each section a number that its likes share, counted from 0 in order of appearance.
std::vector<int> group_sections(const tensors::Tensors& weights, const Matrix& pairs,
                                std::span<const Stretch> sections);

/// "A" to "Z", then "AA".
std::string letter_of(int group);

}  // namespace chordcl::form
