#pragma once

#include <string>

namespace chordcl::system {

/// A library that is loaded when it is first needed and not at every start. It stays loaded.
class SharedLibrary {
 public:
  /// If `file` cannot be loaded, throws `advice` and the reason.
  SharedLibrary(const std::string& file, const std::string& advice);

  /// Throws if the library has no such function.
  [[nodiscard]] void* find(const char* name) const;

 private:
  void* handle_;
};

}  // namespace chordcl::system

/// Declares a member that points to the function `name` of `library`, with its header's type.
#define CHORDCL_IMPORT(library, name) \
  decltype(&::name) name = reinterpret_cast<decltype(&::name)>((library).find(#name))
