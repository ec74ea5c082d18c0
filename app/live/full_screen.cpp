#include <fmt/core.h>

#include <cstdlib>
#include <stdexcept>
#include <string>
#include <vector>

#include "chordcl/terminal.hpp"
#include "live/dashboard.hpp"
#include "live/view.hpp"

namespace chordcl::live {
namespace {

// The alternate screen, the cursor and line wrapping.
constexpr std::string_view kEnterScreen = "\x1b[?1049h\x1b[?25l\x1b[?7l";
constexpr std::string_view kLeaveScreen = "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l";

bool wants_colour() {
  const char* refusal = std::getenv("NO_COLOR");
  return refusal == nullptr || *refusal == '\0';
}

class FullScreen : public View {
 public:
  FullScreen() { terminal::write(kEnterScreen); }

  ~FullScreen() override {
    try {
      terminal::write(kLeaveScreen);
    } catch (const std::runtime_error&) {
      // Then there is no screen left to restore.
    }
  }

  FullScreen(const FullScreen&) = delete;
  FullScreen& operator=(const FullScreen&) = delete;

  /// Sends only the rows that differ.
  void refresh(const Status& status) override {
    const Size size = terminal::size();
    if (size != size_) rows_.assign(size.rows, {});
    size_ = size;
    const Canvas canvas = draw_dashboard(status, size);
    std::string update;
    for (int row = 0; row < size.rows; ++row) {
      std::string text = canvas.row(row, colour_);
      if (text != rows_[row]) update += fmt::format("\x1b[{};1H{}", row + 1, text);
      rows_[row] = std::move(text);
    }
    closed_ = closed_ || !terminal::write(update);
  }

  [[nodiscard]] bool is_closed() override {
    return closed_ || keyboard_.pressed().find_first_of("qQ") != std::string::npos;
  }

 private:
  terminal::Keyboard keyboard_;
  bool colour_ = wants_colour();
  bool closed_ = false;
  Size size_;
  std::vector<std::string> rows_;
};

}  // namespace

std::unique_ptr<View> full_screen() { return std::make_unique<FullScreen>(); }

}  // namespace chordcl::live
