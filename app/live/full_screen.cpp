#include <fmt/core.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <optional>
#include <string>
#include <vector>

#include "live/dashboard.hpp"
#include "live/view.hpp"

namespace chordcl::live {
namespace {

// The alternate screen, the cursor and line wrapping.
constexpr std::string_view kEnterScreen = "\x1b[?1049h\x1b[?25l\x1b[?7l";
constexpr std::string_view kLeaveScreen = "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l";

Size terminal_size() {
  winsize size{};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_col == 0) return {80, 24};
  return {size.ws_col, size.ws_row};
}

bool wants_colour() {
  const char* refusal = std::getenv("NO_COLOR");
  return refusal == nullptr || *refusal == '\0';
}

class FullScreen : public View {
 public:
  FullScreen() {
    write_output(kEnterScreen);
    termios keys{};
    if (tcgetattr(STDIN_FILENO, &keys) != 0) return;
    usual_keys_ = keys;
    // Ctrl-Z would leave the shell in this screen, and Ctrl-S would hold up the analysis.
    keys.c_lflag &= ~(ICANON | ECHO);
    keys.c_iflag &= ~IXON;
    keys.c_cc[VSUSP] = _POSIX_VDISABLE;
    keys.c_cc[VMIN] = 0;
    keys.c_cc[VTIME] = 0;
    tcsetattr(STDIN_FILENO, TCSANOW, &keys);
  }

  ~FullScreen() override {
    if (usual_keys_) tcsetattr(STDIN_FILENO, TCSAFLUSH, &*usual_keys_);
    [[maybe_unused]] const ssize_t written =
        write(STDOUT_FILENO, kLeaveScreen.data(), kLeaveScreen.size());
  }

  FullScreen(const FullScreen&) = delete;
  FullScreen& operator=(const FullScreen&) = delete;

  /// Sends only the rows that differ.
  void refresh(const Status& status) override {
    const Size size = terminal_size();
    if (size != size_) rows_.assign(size.rows, {});
    size_ = size;
    const Canvas canvas = draw_dashboard(status, size);
    std::string update;
    for (int row = 0; row < size.rows; ++row) {
      std::string text = canvas.row(row, colour_);
      if (text != rows_[row]) update += fmt::format("\x1b[{};1H{}", row + 1, text);
      rows_[row] = std::move(text);
    }
    closed_ = closed_ || !write_output(update);
  }

  [[nodiscard]] bool is_closed() override {
    std::array<char, 64> keys{};
    const ssize_t count = usual_keys_ ? read(STDIN_FILENO, keys.data(), keys.size()) : 0;
    const std::string_view pressed(keys.data(), std::max<ssize_t>(count, 0));
    return closed_ || pressed.find_first_of("qQ") != std::string_view::npos;
  }

 private:
  std::optional<termios> usual_keys_;
  bool colour_ = wants_colour();
  bool closed_ = false;
  Size size_;
  std::vector<std::string> rows_;
};

}  // namespace

std::unique_ptr<View> full_screen() { return std::make_unique<FullScreen>(); }

}  // namespace chordcl::live
