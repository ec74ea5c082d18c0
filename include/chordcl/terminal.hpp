#pragma once

#include <memory>
#include <string>
#include <string_view>

/// What a program that runs until it is stopped needs of its terminal, or of the pipe in its place.
namespace chordcl::terminal {

struct Size {
  int columns = 0;
  int rows = 0;

  bool operator==(const Size&) const = default;
};

/// Whether standard output is a terminal.
bool is_output();
/// 80 by 24 if it does not tell.
Size size();

/// Writes to standard output at once. Returns false if the reader has gone or a signal came, and
/// throws `std::system_error` for other failures.
bool write(std::string_view text);
/// The same question without writing.
bool reader_has_gone();

/// While it lives, keys arrive as they are pressed, and are not shown.
class Keyboard {
 public:
  Keyboard();
  ~Keyboard();
  Keyboard(const Keyboard&) = delete;
  Keyboard& operator=(const Keyboard&) = delete;

  /// The keys since the last call. Does not wait.
  [[nodiscard]] std::string pressed() const;

 private:
  struct Settings;
  /// Null if standard input is no terminal.
  std::unique_ptr<Settings> usual_;
};

/// While it lives, the signals that would end the program only ask it to stop, so that the terminal
/// is restored and files are completed. Only one may exist.
class StopSignals {
 public:
  StopSignals();
  ~StopSignals();
  StopSignals(const StopSignals&) = delete;
  StopSignals& operator=(const StopSignals&) = delete;

  [[nodiscard]] static bool arrived();
};

}  // namespace chordcl::terminal
