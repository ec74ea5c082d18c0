#include "system/shared_library.hpp"

#include <stdexcept>

#include "system/library_file.hpp"

#ifdef _WIN32
#include <windows.h>

#include <system_error>
#else
#include <dlfcn.h>
#endif

namespace chordcl::system {
namespace {

#ifdef _WIN32
void* open_library(const char* file) { return LoadLibraryA(file); }
void* find_symbol(void* library, const char* name) {
  return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(library), name));
}
std::string loader_error() { return std::system_category().message(GetLastError()); }
#else
void* open_library(const char* file) { return dlopen(file, RTLD_LAZY | RTLD_LOCAL); }
void* find_symbol(void* library, const char* name) { return dlsym(library, name); }
std::string loader_error() { return dlerror(); }
#endif

}  // namespace

SharedLibrary::SharedLibrary(const std::string& file, const std::string& advice)
    : handle_(open_library(library_file(file).c_str())) {
  if (handle_ == nullptr) throw std::runtime_error(advice + " (" + loader_error() + ")");
}

void* SharedLibrary::find(const char* name) const {
  void* function = find_symbol(handle_, name);
  if (function == nullptr) throw std::runtime_error(loader_error());
  return function;
}

}  // namespace chordcl::system
