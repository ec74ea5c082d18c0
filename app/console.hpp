#pragma once

#include <optional>
#include <string>
#include <string_view>

/// Standard error, shared by all threads: messages, and below them one line of status.
namespace chordcl::app {

/// "chordcl: `text`", as one line that a terminal will not obey.
void print_message(std::string_view text);

/// The same for an error that may have several lines, such as a compiler's log.
void print_error(std::string_view text);

/// Lines as they are.
void print_lines(std::string_view lines);

/// The line that the user answers. Nothing if no terminal is there to ask.
std::optional<std::string> ask(std::string_view question);

/// Replaces the status line; empty removes it. Only a terminal shows it.
void show_status(std::string_view status);

/// Writes to standard output without mixing with the status line.
void print_result(std::string_view content);

/// Whether standard error is a terminal.
bool is_watched();

/// Whether bold and colour are welcome on standard output.
bool allows_styles();

}  // namespace chordcl::app
