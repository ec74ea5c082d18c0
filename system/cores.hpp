#pragma once

#include <cstdint>

namespace chordcl::system {

/// Those that this process may use, which a batch system may have limited.
unsigned usable_cores();

/// The machine's, or 0 if that is not known.
std::uint64_t memory_bytes();

}  // namespace chordcl::system
