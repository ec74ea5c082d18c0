#include <poll.h>
#include <unistd.h>

#include "app/formats/json.hpp"
#include "app/live/view.hpp"
#include "music/naming.hpp"

namespace chordcl::live {
namespace {

class JsonLines : public View {
 public:
  void changed(const Status& status) override {
    formats::Json line{{"time", formats::rounded(status.time, 3)},
                       {"label", music::harte_label(status.reading.chord, status.key)},
                       {"name", status.headline()},
                       {"confidence", formats::rounded(status.reading.confidence, 3)}};
    if (status.reading.note) line["note"] = status.headline();
    closed_ = closed_ || !write_output(formats::dump(line) + '\n');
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
