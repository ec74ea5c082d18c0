#pragma once

#include "app/live/canvas.hpp"
#include "app/live/status.hpp"

namespace chordcl::live {

/// The whole display. A small terminal loses the chroma bars first and the chord last.
Canvas draw_dashboard(const Status& status, Size size);

}  // namespace chordcl::live
