#pragma once

#include <sndfile.h>

#include <filesystem>
#include <memory>
#include <span>

namespace chordcl::live {

/// Writes mono audio to a file as it arrives. A WAV or AIFF file is valid after every write, so it
/// survives even a crash. Errors are `std::runtime_error`s that name the file.
class Recorder {
 public:
  /// Throws unless the extension is one that can be written.
  static void check_name(const std::filesystem::path& path);

  Recorder(std::filesystem::path path, double rate);

  void write(std::span<const float> samples);
  /// Completes the file. The destructor does so too, but cannot report a failure.
  void close();

 private:
  [[noreturn]] void fail(const char* reason) const;

  std::filesystem::path path_;
  std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> file_;
};

}  // namespace chordcl::live
