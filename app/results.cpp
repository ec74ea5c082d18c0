#include "results.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "chordcl/files.hpp"
#include "chordcl/text.hpp"
#include "console.hpp"

namespace chordcl::app {
namespace {

std::string content_of(const Output& output, const Sheet& sheet) {
  if (output.kind != Output::Kind::StandardOutput || output.format->name != "text") {
    return output.format->write(sheet);
  }
  return terminal_chart(sheet, {allows_styles(STDOUT_FILENO), terminal_columns(STDOUT_FILENO)});
}

}  // namespace

Results::Results(const Inputs& inputs, std::span<const Output> outputs, bool titled)
    : inputs_(inputs), outputs_(outputs), titled_(titled) {}

void Results::add(std::size_t index, const Sheet& sheet) {
  const Input& input = inputs_.files[index];
  for (const std::string& warning : sheet.song.warnings) {
    print_message(FileError(input.path, "warning: " + warning).what());
  }
  std::string text;
  try {
    for (const Output& output : outputs_) {
      const std::string content = content_of(output, sheet);
      if (output.kind != Output::Kind::StandardOutput) {
        write_file(output.file_for(input), content);
      } else if (titled_ && output.format->name != "json") {
        text = fmt::format("{}# {}\n{}", index > 0 ? "\n" : "", printable(input.path.string()),
                           content);
      } else {
        text = content;
      }
    }
  } catch (const FileError& error) {
    record_failure(index, error.what());
  } catch (const std::runtime_error& error) {
    record_failure(index, FileError(input.path, error.what()).what());
  }
  print_in_order(index, std::move(text));
}

void Results::add_failure(std::size_t index, const FileError& error) {
  record_failure(index, error.what());
  print_in_order(index, "");
}

int Results::finish(std::size_t skipped, bool verbose) {
  const std::size_t failed = failures_.size() + inputs_.failures.size();
  // A good run says nothing to a script.
  if (inputs_.is_library && (failed > 0 || verbose || terminal_columns(STDERR_FILENO))) {
    print_message(fmt::format("{} analysed, {} skipped, {} failed{}",
                              inputs_.files.size() - failures_.size(), skipped, failed,
                              failed > 0 ? ":" : ""));
    for (const std::string& message : inputs_.failures) print_message(message);
    for (const auto& [index, message] : failures_) print_message(message);
  }
  return failed > 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}

void Results::record_failure(std::size_t index, const std::string& message) {
  if (!inputs_.is_library) print_message(message);
  const std::scoped_lock lock(mutex_);
  failures_.emplace(index, message);
}

void Results::print_in_order(std::size_t index, std::string text) {
  const std::scoped_lock lock(mutex_);
  waiting_.emplace(index, std::move(text));
  while (const auto next = waiting_.extract(printed_)) {
    ++printed_;
    if (!next.mapped().empty()) print_result(next.mapped());
  }
}

}  // namespace chordcl::app
