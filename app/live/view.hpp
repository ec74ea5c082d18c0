#pragma once

#include <memory>

#include "chordcl/live.hpp"

namespace chordcl::live {

/// Where the chords are shown.
class View {
 public:
  virtual ~View() = default;

  /// Called for every change of chord or note.
  virtual void changed(const Status& /*status*/) {}
  /// Called once all audio that has arrived is analysed, so a backlog is never drawn.
  virtual void refresh(const Status& /*status*/) {}
  /// Whether the user has quit, or the reader has gone.
  [[nodiscard]] virtual bool is_closed() = 0;
};

/// One flushed line of JSON a change.
std::unique_ptr<View> json_lines();

/// Takes over the terminal on standard output, and restores it when destroyed.
std::unique_ptr<View> full_screen();

}  // namespace chordcl::live
