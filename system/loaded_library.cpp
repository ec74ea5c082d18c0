#include "system/loaded_library.hpp"

#include <dlfcn.h>

#include "system/library_file.hpp"

namespace chordcl::system {

bool is_loaded(const char* file) {
  void* handle = dlopen(library_file(file).c_str(), RTLD_LAZY | RTLD_NOLOAD);
  if (handle != nullptr) dlclose(handle);
  return handle != nullptr;
}

}  // namespace chordcl::system
