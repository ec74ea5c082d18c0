#include "system/shared_library.hpp"

#include <dlfcn.h>

#include <stdexcept>

namespace chordcl::system {

SharedLibrary::SharedLibrary(const std::string& file, const std::string& advice)
    : handle_(dlopen(file.c_str(), RTLD_LAZY | RTLD_LOCAL)) {
  if (handle_ == nullptr) throw std::runtime_error(advice + " (" + dlerror() + ")");
}

void* SharedLibrary::find(const char* name) const {
  void* function = dlsym(handle_, name);
  if (function == nullptr) throw std::runtime_error(dlerror());
  return function;
}

}  // namespace chordcl::system
