#pragma once

#include <cstddef>
#include <memory>

namespace chordcl::system {

/// Megabytes that take memory only as they are written, in large pages where the system has them:
/// each small page would cost a fault.
std::shared_ptr<void> allocate_pages(std::size_t size);

}  // namespace chordcl::system
