#pragma once

#include "chordcl/live.hpp"
#include "live/canvas.hpp"

namespace chordcl::live {

/// The whole display. A small terminal loses the chroma bars first and the chord last.
Canvas draw_dashboard(const Status& status, Size size);

}  // namespace chordcl::live
