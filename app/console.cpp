#include "console.hpp"

#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <mutex>
#include <utility>

#include "chordcl/files.hpp"
#include "chordcl/terminal.hpp"
#include "chordcl/text.hpp"

namespace chordcl::app {
namespace {

std::mutex console_mutex;
std::size_t status_width = 0;
bool is_asking = false;

void write_error(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

/// With blanks, which every terminal understands.
std::string erase_status() {
  if (status_width == 0) return "";
  return "\r" + std::string(std::exchange(status_width, 0), ' ') + "\r";
}

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

}  // namespace

void print_message(std::string_view text) { print_lines("chordcl: " + printable(text) + "\n"); }

void print_error(std::string_view text) {
  std::string lines = "chordcl: ";
  for (const std::string_view line : split_lines(text)) lines += printable(line) + "\n";
  print_lines(lines);
}

void print_lines(std::string_view lines) {
  const std::scoped_lock lock(console_mutex);
  write_error(erase_status().append(lines));
}

std::optional<std::string> ask(std::string_view question) {
  if (!terminal::can_ask()) return std::nullopt;
  const auto set_asking = [](bool asking) {
    const std::scoped_lock lock(console_mutex);
    is_asking = asking;
  };
  set_asking(true);
  print_lines("chordcl: " + printable(question) + " ");
  std::string answer;
  if (!std::getline(std::cin, answer)) print_lines("\n");
  set_asking(false);
  return std::string(trimmed(answer));
}

void show_status(std::string_view status) {
  const std::optional columns = terminal::columns(terminal::Stream::Error);
  if (!columns) return;
  // A line that wraps cannot be erased.
  status = status.substr(0, *columns - 1);
  const std::scoped_lock lock(console_mutex);
  if (is_asking) return;
  write_error(erase_status().append(status));
  status_width = status.size();
}

void print_result(std::string_view content) {
  show_status("");
  write_standard_output(content);
}

bool is_watched() { return terminal::columns(terminal::Stream::Error).has_value(); }

bool allows_styles() {
  return terminal::is_output() && environment("NO_COLOR").empty() && environment("TERM") != "dumb";
}

}  // namespace chordcl::app
