#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>

namespace chordcl {

/// The base of what the library throws. The message is for the user.
struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A file cannot be read, understood or written. The message is "name: cause".
struct FileError : Error {
  FileError(const std::filesystem::path& file, const std::string& cause)
      : Error((file == "-" ? "standard input" : file.string()) + ": " + cause) {}
};

/// Text is not in the format that it should have.
struct FormatError : Error {
  using Error::Error;
};

/// No device matches, or the device failed.
struct DeviceError : Error {
  using Error::Error;
};

/// A value is out of range, or a call does not fit the object's state.
struct UsageError : Error {
  using Error::Error;
};

}  // namespace chordcl
