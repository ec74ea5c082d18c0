#pragma once

#include <filesystem>
#include <string>

namespace chordcl::system {

/// This system's file for the library that Linux calls `name`, such as "libportaudio.so.2".
inline std::string library_file(std::string name) {
#ifdef __APPLE__
  const auto at = name.find(".so.");
  if (at == std::string::npos) return name;
  name = name.replace(at, 3, "") + ".dylib";
  // The loader does not look where Homebrew installs on Arm.
  const auto brewed = std::filesystem::path("/opt/homebrew/lib") / name;
  if (std::error_code error; exists(brewed, error)) return brewed;
#endif
  return name;
}

}  // namespace chordcl::system
