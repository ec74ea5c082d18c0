#include <poll.h>
#include <unistd.h>

#include "live/view.hpp"

namespace chordcl::live {
namespace {

class JsonLines : public View {
 public:
  void changed(const Status& status) override {
    closed_ = closed_ || !write_output(json_line(status) + '\n');
  }

  [[nodiscard]] bool is_closed() override {
    // In silence nothing is written, so a reader that has gone must be looked for.
    pollfd output{STDOUT_FILENO, 0, 0};
    return closed_ || poll(&output, 1, 0) > 0;
  }

 private:
  bool closed_ = false;
};

}  // namespace

std::unique_ptr<View> json_lines() { return std::make_unique<JsonLines>(); }

}  // namespace chordcl::live
