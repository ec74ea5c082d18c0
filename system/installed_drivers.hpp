#pragma once

#include <optional>
#include <string>
#include <vector>

namespace chordcl::system {

/// The libraries that the OpenCL loader would try, found without loading any.
std::vector<std::string> installed_drivers();

/// False if it is plain without loading a driver that none will offer a GPU.
bool may_have_gpu();

/// Why the library cannot be loaded, if so.
std::optional<std::string> load_failure(const std::string& library);

}  // namespace chordcl::system
