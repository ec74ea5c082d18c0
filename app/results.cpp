#include "results.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "chordcl/describe.hpp"
#include "chordcl/files.hpp"
#include "chordcl/terminal.hpp"
#include "chordcl/text.hpp"
#include "console.hpp"
#include "set_list.hpp"

namespace chordcl::app {
namespace {

std::string content_of(const Output& output, const Sheet& sheet) {
  if (output.kind != Output::Kind::StandardOutput || output.format->name != "text") {
    return output.format->write(sheet);
  }
  return terminal_chart(sheet, {allows_styles(), terminal::columns(terminal::Stream::Output)});
}

}  // namespace

Results::Results(const AnalyseCommand& command, const Inputs& inputs,
                 std::span<const Output> outputs)
    : command_(command),
      inputs_(inputs),
      outputs_(outputs),
      overwrite_(command.force),
      book_(std::ranges::any_of(outputs, &Output::is_book) ? inputs.files.size() : 0) {}

void Results::add(std::size_t index, Sheet sheet) {
  const Input& input = inputs_.files[index];
  for (const std::string& warning : sheet.song.warnings) {
    print_message(placed(index, FileError(input.path, "warning: " + warning)));
  }
  const bool is_titled = inputs_.files.size() > 1 || inputs_.is_library;
  std::string text;
  for (const Output& output : outputs_) {
    const std::filesystem::path file = output.file_for(input);
    if (output.is_book || is_skipped(file)) continue;
    try {
      const std::string content = content_of(output, sheet);
      if (output.kind != Output::Kind::StandardOutput) {
        overwrite_.write(file, content);
      } else if (is_titled && output.format->name != "json") {
        text = fmt::format("{}# {}\n{}", index > 0 ? "\n" : "", printable(input.path.string()),
                           content);
      } else {
        text = content;
      }
    } catch (const FileError& error) {
      record_failure(index, error);
    } catch (const std::runtime_error& error) {
      record_failure(index, FileError(input.path, error.what()));
    }
  }
  print_in_order(index, std::move(text));
  if (book_.empty()) return;
  sheet.sound = {};
  sheet.song.frames = {};
  sheet.song.evidence = nullptr;
  const std::scoped_lock lock(mutex_);
  book_[index] = std::move(sheet);
  ++in_book_;
}

void Results::add_failure(std::size_t index, const FileError& error) {
  record_failure(index, error);
  print_in_order(index, "");
}

int Results::finish(std::size_t skipped) {
  const std::size_t failed = failures_.size() + inputs_.failures.size();
  const std::size_t others = inputs_.passed_over;
  // A good run says nothing to a script.
  if (inputs_.is_library && (failed > 0 || command_.device.verbose || is_watched())) {
    print_message(fmt::format(
        "{} analysed, {} skipped, {}{} failed{}", inputs_.files.size() - failures_.size(), skipped,
        others > 0 ? fmt::format("{} passed over as no recording, ", others) : "", failed,
        failed > 0 ? ":" : ""));
    for (const std::string& message : inputs_.failures) print_message(message);
    for (const auto& [index, messages] : failures_) std::ranges::for_each(messages, print_message);
  }
  return write_books() && failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

bool Results::write_books() {
  if (book_.empty()) return true;
  // It would go on stage without that song, and unnoticed.
  if (in_book_ < book_.size() || !inputs_.failures.empty()) {
    print_message("no book was written, because a song is missing");
    return false;
  }
  bool written = true;
  for (const Output& output : outputs_) {
    const bool is_printed = output.kind == Output::Kind::StandardOutput;
    if (!output.is_book || (!is_printed && is_skipped(output.path))) continue;
    const std::string title =
        command_.song.title.value_or(title_from_name(command_.set_file.value_or(output.path)));
    const std::string content = output.format->write_book(book_, title);
    try {
      is_printed ? print_result(content) : overwrite_.write(output.path, content);
    } catch (const FileError& error) {
      print_message(error.what());
      written = false;
    }
  }
  return written;
}

bool Results::is_skipped(const std::filesystem::path& file) const {
  std::error_code missing;
  return command_.skip_existing && std::filesystem::is_regular_file(file, missing);
}

std::string Results::placed(std::size_t index, const FileError& error) const {
  if (!command_.set_file) return error.what();
  return line_error(*command_.set_file, command_.set[index].line, error.what()).what();
}

void Results::record_failure(std::size_t index, const FileError& error) {
  const std::string message = placed(index, error);
  if (!inputs_.is_library) print_message(message);
  const std::scoped_lock lock(mutex_);
  failures_[index].push_back(message);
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
