#pragma once

namespace chordcl::system {

/// Whether the process has already loaded that shared library.
bool is_loaded(const char* file);

}  // namespace chordcl::system
