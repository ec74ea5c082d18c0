#pragma once

#include <map>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "outputs.hpp"

namespace chordcl::app {

/// Writes each input's outputs and keeps count of failures. Results may come from several threads
/// in any order; standard output gets them in the order of the inputs.
class Results {
 public:
  /// Both must outlive this. `titled` heads each result on standard output with its input's name.
  Results(const Inputs& inputs, std::span<const Output> outputs, bool titled);

  /// Throws only if standard output fails, which ends the run.
  void add(std::size_t index, const Sheet& sheet);
  void add_failure(std::size_t index, const FileError& error);

  /// Ends a library's run with a count and the failures. Returns the exit status.
  int finish(std::size_t skipped, bool verbose);

 private:
  void record_failure(std::size_t index, const std::string& message);
  void print_in_order(std::size_t index, std::string text);

  const Inputs& inputs_;
  std::span<const Output> outputs_;
  bool titled_;
  std::mutex mutex_;
  std::map<std::size_t, std::string> waiting_;
  std::size_t printed_ = 0;
  std::map<std::size_t, std::string> failures_;
};

}  // namespace chordcl::app
