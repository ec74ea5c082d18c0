#include "chordcl/terminal.hpp"
#include "live/view.hpp"

namespace chordcl::live {
namespace {

class JsonLines : public View {
 public:
  void changed(const Status& status) override {
    closed_ = closed_ || !terminal::write(json_line(status) + '\n');
  }

  [[nodiscard]] bool is_closed() override {
    // In silence nothing is written, so a reader that has gone must be looked for.
    return closed_ || terminal::reader_has_gone();
  }

 private:
  bool closed_ = false;
};

}  // namespace

std::unique_ptr<View> json_lines() { return std::make_unique<JsonLines>(); }

}  // namespace chordcl::live
