#pragma once

#include <cstdint>
#include <string>

namespace CLI {
class App;
}

namespace chordcl::app {

enum class ReferenceKind : std::uint8_t { Manual, Bash, Zsh, Fish };

/// The manual page or a shell's completion script, from the same declarations as `--help`.
std::string write_reference(ReferenceKind kind, const CLI::App& app);

}  // namespace chordcl::app
