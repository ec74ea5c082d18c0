#pragma once

#include <cstddef>
#include <string>

namespace chordcl::system {

long process_id();

/// Registers what to do before each `fork`, and after it on both sides. Any may be null.
void around_fork(void (*before)(), void (*in_parent)(), void (*in_child)());

/// Not safe beside threads that read the environment.
void set_environment(const char* name, const std::string& value);

/// How many more files can be opened, counted up to `most`.
std::size_t free_file_handles(std::size_t most);

}  // namespace chordcl::system
