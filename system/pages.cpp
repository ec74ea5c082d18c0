#include "system/pages.hpp"

#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace chordcl::system {

std::shared_ptr<void> allocate_pages(std::size_t size) {
#ifdef __linux__
  static constexpr std::align_val_t kPage{2 << 20};
#else
  static constexpr std::align_val_t kPage{64};
#endif
  void* pages = operator new(size, kPage);
#ifdef __linux__
  madvise(pages, size, MADV_HUGEPAGE);
#endif
  return {pages, [](void* bytes) { operator delete(bytes, kPage); }};
}

}  // namespace chordcl::system
