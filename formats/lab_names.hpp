#pragma once

#include <span>
#include <string_view>

#include "chordcl/corrections.hpp"

namespace chordcl::formats {

/// Our CSV has each chord as a label and as a name, which may be a numeral or the shape behind a
/// capo. This gives a row its `name` where the two differ in another way. There is one of `texts`
/// for each row, and an empty one says nothing.
void compare_names(Corrections& read, std::span<const std::string_view> texts);

}  // namespace chordcl::formats
