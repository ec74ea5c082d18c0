#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

/// What a program needs of its terminal, or of the pipe in its place. Nothing else in the library
/// touches signals.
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

enum class Stream { Output, Error };

/// The width of the terminal behind a standard stream, if there is one.
std::optional<int> columns(Stream stream);
/// Whether a question on standard error can be answered on standard input.
bool can_ask();

/// From now on a closed pipe and a limit on a file's size are errors of writing, not signals.
void ignore_write_signals();
/// From now on Ctrl-C, SIGTERM and SIGHUP call `last_words` on a thread of its own, and then end
/// the process, whatever it waits for. Call it before any other thread starts.
void on_interrupt(std::function<void()> last_words);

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
