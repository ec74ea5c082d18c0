#pragma once

#include <filesystem>
#include <memory>
#include <span>

struct sf_private_tag;

namespace chordcl::live {

/// Writes mono audio to a file as it arrives. A WAV or AIFF file is valid after every write, so it
/// survives even a crash. Errors are `FileError`s.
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
  std::unique_ptr<sf_private_tag, int (*)(sf_private_tag*)> file_;
};

}  // namespace chordcl::live
