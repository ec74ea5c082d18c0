#include "system/loaded_library.hpp"

#include <dlfcn.h>

namespace chordcl::system {

bool is_loaded(const char* file) {
  void* handle = dlopen(file, RTLD_LAZY | RTLD_NOLOAD);
  if (handle != nullptr) dlclose(handle);
  return handle != nullptr;
}

}  // namespace chordcl::system
