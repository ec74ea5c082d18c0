#pragma once

namespace chordcl::system {

/// Those that this process may use, which a batch system may have limited.
unsigned usable_cores();

}  // namespace chordcl::system
