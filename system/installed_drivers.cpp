#include "system/installed_drivers.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "system/shared_library.hpp"

namespace chordcl::system {

std::vector<std::string> installed_drivers() {
  namespace fs = std::filesystem;
  const char* chosen = std::getenv("OCL_ICD_VENDORS");
  const char* usual = std::getenv("OPENCL_VENDOR_PATH");
  // The first variable names a folder, one file in the usual folder or elsewhere, or a library.
  const fs::path place = fs::path(usual ? usual : "/etc/OpenCL/vendors") / (chosen ? chosen : "");
  std::error_code error;
  std::vector<fs::path> files{place};
  if (chosen && *chosen && fs::exists(chosen, error)) files = {chosen};
  if (fs::is_directory(files.front(), error)) {
    files = {fs::directory_iterator(files.front(), error), {}};
  } else if (chosen && *chosen && place.extension() != ".icd") {
    return {chosen};
  }
  std::vector<std::string> libraries;
  for (const fs::path& file : files) {
    std::string library;
    if (file.extension() == ".icd" && std::getline(std::ifstream(file), library)) {
      libraries.push_back(library);
    }
  }
  std::ranges::sort(libraries);
  return libraries;
}

bool may_have_gpu() {
#ifdef __linux__
  if (std::getenv("OCL_ICD_FILENAMES")) return true;
  // Whoever names drivers knows of hardware that this list may lack.
  if (std::getenv("OCL_ICD_VENDORS") == nullptr) {
    constexpr std::array kNodes{"/dev/dri", "/dev/nvidiactl", "/dev/nvmap",   "/dev/kfd",
                                "/dev/dxg", "/dev/mali0",     "/dev/kgsl-3d0"};
    std::error_code error;
    const auto exists = [&](const char* node) { return std::filesystem::exists(node, error); };
    if (std::ranges::none_of(kNodes, exists)) return false;
  }
  return std::ranges::any_of(installed_drivers(), [](const std::string& library) {
    return !std::filesystem::path(library).filename().string().starts_with("libpocl.");
  });
#elif defined(__EMSCRIPTEN__)
  return false;
#else
  return true;
#endif
}

std::optional<std::string> load_failure(const std::string& library) try {
  const SharedLibrary loaded(library, "the OpenCL driver " + library + " cannot be loaded");
  return std::nullopt;
} catch (const std::runtime_error& error) {
  return error.what();
}

}  // namespace chordcl::system
