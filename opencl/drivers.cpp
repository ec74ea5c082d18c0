#include "opencl/drivers.hpp"

#include <atomic>
#include <cstdlib>

#include "chordcl/errors.hpp"
#include "opencl/cache.hpp"
#include "system/process.hpp"
#include "system/run_folder.hpp"

namespace chordcl::opencl {
namespace {

std::atomic<const system::RunFolder*> drivers_folder = nullptr;

const system::RunFolder* set_up_drivers() {
  // The sizes of the groups are in the source already, so PoCL need not compile each kernel twice.
  constexpr const char* kSpecialise = "POCL_WORK_GROUP_SPECIALIZATION";
  if (std::getenv(kSpecialise) == nullptr) system::set_environment(kSpecialise, "0");
  // Memory comes first, because PoCL waits for the disk after each file that it unpacks.
  std::error_code error;
  static const system::RunFolder kFolder(
      {"/dev/shm", Cache::of_user().folder(), std::filesystem::temp_directory_path(error)});
  if (kFolder.path().empty()) return nullptr;
  system::set_environment("POCL_CACHE_DIR", kFolder.path().string());
  std::filesystem::create_directory(kFolder.path() / "clfft", error);
  system::set_environment("CLFFT_CACHE_PATH", (kFolder.path() / "clfft").string());
  return &kFolder;
}

}  // namespace

void isolate_drivers() {
  static const system::RunFolder* const kMade = set_up_drivers();
  drivers_folder = kMade;
}

std::filesystem::path clfft_folder() {
  const system::RunFolder* folder = drivers_folder;
  return folder ? folder->path() / "clfft" : "";
}

void claim_drivers() {
  static const long kOwner = system::process_id();
  if (system::process_id() != kOwner) {
    throw DeviceError("OpenCL does not work in the forked child of a process that used it");
  }
}

}  // namespace chordcl::opencl
