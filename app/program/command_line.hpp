#pragma once

#include <variant>

#include "commands.hpp"

namespace chordcl::app {

using Command =
    std::variant<AnalyseCommand, LiveCommand, EvalCommand, DevicesCommand, PrintCommand>;

/// Throws `UsageError`.
Command parse_command_line(int argc, const char* const* argv);

}  // namespace chordcl::app
