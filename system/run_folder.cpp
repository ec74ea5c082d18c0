#include "system/run_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include <cstdlib>
#include <string>

namespace chordcl::system {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kRunPrefix = "chordcl-run-";

int open_folder(const fs::path& path) {
  return open(path.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
}

bool can_hold_code(const fs::path& place) {
  constexpr unsigned long kLeastFreeBytes = 16 << 20;
  struct statvfs system {};
  if (statvfs(place.c_str(), &system) != 0) return false;
#ifdef __linux__
  if (system.f_flag & ST_NOEXEC) return false;
#endif
  return system.f_bavail * system.f_frsize >= kLeastFreeBytes;
}

/// A process locks its folder before it puts anything there, and until it dies.
void remove_abandoned(const fs::path& place) {
  std::error_code error;
  for (fs::directory_iterator entry(place, error), end; !error && entry != end;
       entry.increment(error)) {
    if (!entry->path().filename().string().starts_with(kRunPrefix)) continue;
    const int folder = open_folder(*entry);
    if (folder < 0) continue;
    struct stat status {};
    std::error_code gone;
    if (fstat(folder, &status) == 0 && status.st_uid == geteuid() && !fs::is_empty(*entry, gone) &&
        flock(folder, LOCK_EX | LOCK_NB) == 0) {
      fs::remove_all(*entry, gone);
    }
    close(folder);
  }
}

}  // namespace

RunFolder::RunFolder(const std::vector<fs::path>& places) : process_(getpid()) {
  for (const fs::path& place : places) {
    std::error_code error;
    fs::create_directories(place, error);
    std::string pattern = (place / kRunPrefix).string() + "XXXXXX";
    if (!can_hold_code(place) || !mkdtemp(pattern.data())) continue;
    path_ = pattern;
    lock_ = open_folder(path_);
    flock(lock_, LOCK_EX);
    remove_abandoned(place);
    return;
  }
}

RunFolder::~RunFolder() {
  if (path_.empty()) return;
  // A forked child that exits must leave its parent's folder.
  std::error_code error;
  if (getpid() == process_) fs::remove_all(path_, error);
  close(lock_);
}

}  // namespace chordcl::system
