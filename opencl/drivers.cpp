#include "opencl/drivers.hpp"

#include <cstdlib>

#include "opencl/cache.hpp"
#include "opencl/run_folder.hpp"

namespace chordcl::opencl {
namespace {

std::filesystem::path set_up_drivers() {
  // The sizes of the groups are in the source already, so PoCL need not compile each kernel twice.
  setenv("POCL_WORK_GROUP_SPECIALIZATION", "0", 0);
  // Memory comes first, because PoCL waits for the disk after each file that it unpacks.
  std::error_code error;
  static const RunFolder kFolder(
      {"/dev/shm", Cache::of_user().folder(), std::filesystem::temp_directory_path(error)});
  if (kFolder.path().empty()) return {};
  setenv("POCL_CACHE_DIR", kFolder.path().c_str(), 1);
  std::filesystem::path clfft = kFolder.path() / "clfft";
  std::filesystem::create_directory(clfft, error);
  setenv("CLFFT_CACHE_PATH", clfft.c_str(), 1);
  return clfft;
}

}  // namespace

void prepare_drivers() { clfft_folder(); }

std::filesystem::path clfft_folder() {
  static const std::filesystem::path kClfft = set_up_drivers();
  return kClfft;
}

}  // namespace chordcl::opencl
