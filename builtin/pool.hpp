#pragma once

#include <deque>
#include <functional>
#include <memory>

#include "device/device.hpp"

namespace chordcl::builtin {

struct Task;

/// Tasks that run one after another, each as parts that run side by side. The owner's thread runs
/// them while it waits, and threads of a pool help on the cores that no list's owner takes. Those
/// threads end with the last list, and a forked child starts its own.
class TaskList {
 public:
  TaskList();
  TaskList(const TaskList&) = delete;
  TaskList& operator=(const TaskList&) = delete;
  ~TaskList();

  /// `run` gets each number below `parts`, with subnormal numbers flushed, and must not throw.
  device::Event add(std::size_t parts, std::function<void(std::size_t)> run);
  /// Unless the tasks are too small to share, as those of live sound are.
  void call_helpers();
  void finish();

 private:
  std::deque<std::shared_ptr<Task>> tasks_;
};

}  // namespace chordcl::builtin
