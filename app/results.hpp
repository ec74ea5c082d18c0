#pragma once

#include <map>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "outputs.hpp"
#include "overwrite.hpp"

namespace chordcl::app {

/// Writes each input's outputs and keeps count of failures. Results may come from several threads
/// in any order; standard output and books get them in the order of the inputs.
class Results {
 public:
  /// All must outlive this.
  Results(const AnalyseCommand& command, const Inputs& inputs, std::span<const Output> outputs);

  /// Throws only if standard output fails, which ends the run.
  void add(std::size_t index, Sheet sheet);
  void add_failure(std::size_t index, const FileError& error);

  /// Writes the books, and ends a library's run with a count and the failures. Returns the exit
  /// status.
  int finish(std::size_t skipped);

 private:
  [[nodiscard]] bool is_skipped(const std::filesystem::path& file) const;
  /// With the line of the set list, if there is one.
  [[nodiscard]] std::string placed(std::size_t index, const FileError& error) const;
  void record_failure(std::size_t index, const FileError& error);
  void print_in_order(std::size_t index, std::string text);
  bool write_books();

  const AnalyseCommand& command_;
  const Inputs& inputs_;
  std::span<const Output> outputs_;
  Overwrite overwrite_;
  std::mutex mutex_;
  std::map<std::size_t, std::string> waiting_;
  std::size_t printed_ = 0;
  std::map<std::size_t, std::vector<std::string>> failures_;
  /// Empty unless there is a book.
  std::vector<Sheet> book_;
  std::size_t in_book_ = 0;
};

}  // namespace chordcl::app
