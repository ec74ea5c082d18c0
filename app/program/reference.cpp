#include "program/reference.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>

namespace chordcl::app {
namespace {

struct OptionEntry {
  /// With their dashes.
  std::vector<std::string> names;
  /// Empty for a flag.
  std::string argument;
  /// The words that it takes, between blanks. Upper-case ones are placeholders and are left out.
  std::string words;
  std::string help;

  [[nodiscard]] bool takes_path() const { return argument == "FILE" || argument == "PATH"; }
};

struct CommandEntry {
  /// Empty for the main command.
  std::string name;
  std::string help;
  std::string operands;
  std::vector<OptionEntry> options;
};

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

OptionEntry describe_option(const CLI::Option& option) {
  OptionEntry entry{{},
                    option.get_expected_max() > 0 ? option.get_type_name() : "",
                    "",
                    option.get_description()};
  for (const std::string& name : option.get_snames()) entry.names.push_back("-" + name);
  for (const std::string& name : option.get_lnames()) entry.names.push_back("--" + name);
  std::istringstream words(entry.argument == "DEVICE" ? "cpu|gpu|all" : entry.argument);
  for (std::string word; std::getline(words, word, '|');) {
    if (std::isupper(word[0]) == 0) entry.words += (entry.words.empty() ? "" : " ") + word;
  }
  return entry;
}

/// The subcommands, and last the main command.
std::vector<CommandEntry> describe_commands(const CLI::App& main) {
  std::vector<const CLI::App*> apps = main.get_subcommands({});
  apps.push_back(&main);
  std::vector<CommandEntry> commands;
  for (const CLI::App* app : apps) {
    CommandEntry& command = commands.emplace_back();
    command.name = app == &main ? "" : app->get_name();
    command.help = app->get_description();
    for (const CLI::Option* option : app->get_options()) {
      if (option->get_positional()) {
        command.operands += " " + option->get_name() + (option->get_required() ? "" : "...");
      } else if (!option->get_group().empty()) {
        command.options.push_back(describe_option(*option));
      }
    }
  }
  return commands;
}

std::string manual_page(std::vector<CommandEntry> commands, const std::string& footer) {
  std::rotate(commands.begin(), commands.end() - 1, commands.end());
  std::string synopsis;
  std::string sections;
  for (const CommandEntry& command : commands) {
    synopsis += fmt::format(".B chordcl {}\n[OPTIONS]{}\n.br\n", command.name, command.operands);
    sections += command.name.empty()
                    ? ".SH OPTIONS\n"
                    : fmt::format(".SS chordcl {}\n{}.\n", command.name, command.help);
    for (const OptionEntry& option : command.options) {
      sections += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}.\n", fmt::join(option.names, ", "),
                              replaced(option.argument, "|", " | "), option.help);
    }
  }
  const std::string page =
      fmt::format(R"(.TH CHORDCL 1 "" "chordcl {}"
.ad l
.SH NAME
chordcl - hear the chords in music
.SH SYNOPSIS
{}.SH DESCRIPTION
Prints or saves the chords of recordings: audio or video files, folders of them, or - for standard
input. The analysis runs through OpenCL, on a CPU or a GPU.
{}.SH EXAMPLES
.nf{}
.fi
.SH EXIT STATUS
0 on success, 1 if any file or the device failed, 2 for a wrong command line.
.SH SEE ALSO
The pages in /usr/share/doc/chordcl.
)",
                  CHORDCL_VERSION, synopsis, sections, footer.substr(footer.find('\n')));
  return replaced(page, "-", "\\-");
}

/// A shell's `case` on `subject`, with what `body` gives for each command.
std::string case_by_command(const std::vector<CommandEntry>& commands, std::string_view subject,
                            const std::function<std::string(const CommandEntry&)>& body) {
  std::string script = fmt::format("  case {} in\n", subject);
  for (const CommandEntry& command : commands) {
    script +=
        fmt::format("  {})\n{}    ;;\n", command.name.empty() ? "*" : command.name, body(command));
  }
  return script + "  esac\n";
}

std::string command_names(const std::vector<CommandEntry>& commands) {
  std::string names;
  for (const CommandEntry& command : commands) names += command.name + " ";
  return names;
}

std::string bash_completion(const std::vector<CommandEntry>& commands) {
  const auto words_for = [](const CommandEntry& command) {
    std::string script = "    case $3 in\n";
    std::string names;
    for (const OptionEntry& option : command.options) {
      names += fmt::format("{} ", fmt::join(option.names, " "));
      if (option.argument.empty() || option.takes_path()) continue;
      script +=
          fmt::format("    {}) words='{}' files= ;;\n", fmt::join(option.names, "|"), option.words);
    }
    return script + fmt::format("    *) [[ $2 == -* ]] && words='{}' files= ;;\n    esac\n", names);
  };
  return fmt::format(R"(_chordcl() {{
  local words= files=yes
  ((COMP_CWORD == 1)) && words='{}'
{}  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2"; [[ $files ]] && compgen -f -- "$2")
}}
complete -o filenames -F _chordcl chordcl
)",
                     command_names(commands),
                     case_by_command(commands, "${COMP_WORDS[1]}", words_for));
}

std::string zsh_completion(const std::vector<CommandEntry>& commands) {
  const auto arguments_for = [&](const CommandEntry& command) {
    std::string script = "    _arguments";
    for (const OptionEntry& option : command.options) {
      const std::string action = option.takes_path() ? "_files" : "(" + option.words + ")";
      for (const std::string& name : option.names) {
        script += fmt::format(" \\\n      \"*{}[{}]{}\"", name, option.help,
                              option.argument.empty() ? "" : ":value:" + action);
      }
    }
    return script + fmt::format(" \\\n      '1:file:{{_files; compadd {}}}' '*:file:_files'\n",
                                command_names(commands));
  };
  return "#compdef chordcl\n" + case_by_command(commands, "$words[2]", arguments_for);
}

std::string fish_completion(const std::vector<CommandEntry>& commands) {
  std::string script;
  for (const CommandEntry& command : commands) {
    std::string condition = "not __fish_seen_subcommand_from " + command_names(commands);
    if (!command.name.empty()) {
      condition = "__fish_seen_subcommand_from " + command.name;
      script += fmt::format("complete -c chordcl -n __fish_use_subcommand -a {} -d \"{}\"\n",
                            command.name, command.help);
    }
    for (const OptionEntry& option : command.options) {
      script += fmt::format("complete -c chordcl -n '{}' -d \"{}\"", condition, option.help);
      for (const std::string& name : option.names) {
        script += name[1] == '-' ? " -l " + name.substr(2) : " -s " + name.substr(1);
      }
      if (!option.argument.empty()) {
        script += option.takes_path() ? " -r" : " -xa '" + option.words + "'";
      }
      script += "\n";
    }
  }
  return script;
}

}  // namespace

std::string write_reference(ReferenceKind kind, const CLI::App& app) {
  const std::vector commands = describe_commands(app);
  if (kind == ReferenceKind::Manual) return manual_page(commands, app.get_footer());
  if (kind == ReferenceKind::Bash) return bash_completion(commands);
  return kind == ReferenceKind::Zsh ? zsh_completion(commands) : fish_completion(commands);
}

}  // namespace chordcl::app
