#include "program/command_line.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <charconv>

#include "chordcl/text.hpp"
#include "program/reference.hpp"

namespace chordcl::app {
namespace {

constexpr const char* kExamples = R"(Examples:
  chordcl song.mp3                          a chart of the song's chords
  chordcl song.mp3 --capo auto --simplify   easy shapes for guitar
  chordcl song.mp3 -o song.html             a page to play along with
  chordcl song.mp3 -f lab                   start, end and Harte label
  chordcl music/ -o chords/ -f lab,json     a whole library, in two formats
  chordcl live                              chords from the microphone
  chordcl eval truth/ chords/               score .lab files

Each command has its own --help.)";

/// Declares options under one heading of one command. Values are parsed here and not by CLI11,
/// so that a wrong one is answered with what is expected.
class OptionGroup {
 public:
  OptionGroup(CLI::App& app, std::string heading) : app_(app), heading_(std::move(heading)) {}

  CLI::Option* flag(const std::string& names, bool& target, const std::string& help) {
    return app_.add_flag(names, target, help)->group(heading_);
  }

  /// `store` throws `std::invalid_argument` with what it expects.
  CLI::Option* value(const std::string& names, const std::string& kind, const std::string& help,
                     const std::function<void(const std::string&)>& store) {
    const auto store_all = [=](const CLI::results_t& texts) {
      for (const std::string& text : texts) {
        try {
          store(text);
        } catch (const std::invalid_argument& expected) {
          throw UsageError(fmt::format("{} takes {}, not \"{}\"", names.substr(names.find(',') + 1),
                                       expected.what(), text));
        }
      }
      return true;
    };
    return app_.add_option(names, store_all, help)->type_name(kind)->group(heading_)->take_all();
  }

  template <typename Target>
  CLI::Option* text(const std::string& names, const std::string& kind, Target& target,
                    const std::string& help) {
    return value(names, kind, help, [&target](const std::string& text) {
      if (text.empty()) throw std::invalid_argument("a name");
      if constexpr (requires { target.emplace_back(text); }) {
        target.emplace_back(text);
      } else {
        target = text;
      }
    });
  }

  template <typename Target, typename Number>
  CLI::Option* number(const std::string& names, const std::string& kind, Target& target,
                      Number lowest, Number highest, const std::string& help) {
    return value(names, kind, help, [=, &target](const std::string& text) {
      target = parse_number(text, lowest, highest);
    });
  }

  template <typename Target>
  CLI::Option* time(const std::string& names, Target& target, const std::string& help) {
    return value(names, "TIME", help, [&target](const std::string& text) {
      const std::optional seconds = parse_time(text);
      if (!seconds) throw std::invalid_argument("seconds, or a time such as 1:30");
      target = *seconds;
    });
  }

  /// `words` are in the order of the enumeration.
  template <typename Enumeration, typename Target>
  CLI::Option* choice(const std::string& names, const std::vector<std::string_view>& words,
                      Target& target, const std::string& help) {
    return value(names, fmt::format("{}", fmt::join(words, "|")), help,
                 [words, &target](const std::string& text) {
                   target = static_cast<Enumeration>(index_of(text, words));
                 });
  }

  template <typename Number>
  static Number parse_number(std::string_view text, Number lowest, Number highest) {
    if (text.starts_with('+')) text.remove_prefix(1);
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || end != text.data() + text.size() ||
        !(number >= lowest && number <= highest)) {
      throw std::invalid_argument(fmt::format(
          "a {}number from {} to {}", std::is_integral_v<Number> ? "whole " : "", lowest, highest));
    }
    return number;
  }

  static std::size_t index_of(std::string_view text, const std::vector<std::string_view>& words) {
    const auto found = std::ranges::find(words, text);
    if (found == words.end()) {
      throw std::invalid_argument(fmt::format("one of {}", fmt::join(words, ", ")));
    }
    return found - words.begin();
  }

 private:
  CLI::App& app_;
  std::string heading_;
};

void add_listening_options(OptionGroup& group, music::Vocabulary& vocabulary,
                           std::optional<double>& tuning_hz) {
  group.choice<music::Vocabulary>("--vocabulary", {"majmin", "sevenths", "full"}, vocabulary,
                                  "The chords to choose from (default: full)");
  group.number("--tuning", "HZ", tuning_hz, 390., 495., "The pitch of A4 (default: estimated)");
}

/// `auto_capo` is null where a capo cannot be chosen in advance.
void add_display_options(OptionGroup& group, music::Display& display, bool* auto_capo) {
  group.number("--transpose", "N", display.transpose, -24, 24, "Move every chord by N semitones");
  group.value("--capo", auto_capo != nullptr ? "FRET|auto" : "FRET",
              auto_capo != nullptr ? "Show the shapes behind a capo; auto finds the easiest"
                                   : "Show the shapes behind a capo",
              [&display, auto_capo](const std::string& text) {
                if (auto_capo != nullptr && (*auto_capo = text == "auto")) return;
                display.capo = OptionGroup::parse_number(text, 0, music::kHighestCapo);
              });
  group.flag("--simplify", display.simplify, "Triads only");
  group.choice<music::Notation>("--notation", {"letters", "roman", "nashville"}, display.notation,
                                "How chords are named (default: letters)");
}

void add_device_options(OptionGroup& group, DeviceChoice& choice) {
  group.text("--device", "DEVICE", choice.device,
             "cpu, gpu, an index or part of a name; for many files also all, or a list");
  group.flag("-v,--verbose", choice.verbose, "Show the kernels' build logs");
}

void add_output_options(OptionGroup& group, AnalyseCommand& command) {
  std::vector<std::string_view> names;
  for (const Format& format : all_formats()) names.push_back(format.name);
  group
      .value("-f,--format", fmt::format("{}", fmt::join(names, "|")),
             "One or more, with commas (default: by the output's extension)",
             [names, &command](const std::string& text) {
               command.output.formats.push_back(&all_formats()[OptionGroup::index_of(text, names)]);
             })
      ->delimiter(',');
  group.text("-o,--output", "PATH", command.output.paths,
             "A file, or a folder ending in /; may be repeated");
  group.text("--chroma", "PATH", command.output.chroma,
             "Also save the chromagram, as .csv or .npy");
}

void add_analyse_options(CLI::App& app, AnalyseCommand& command) {
  OptionGroup(app, "Options")
      .text("FILE", "", command.inputs, "Recordings, folders of them, or - for standard input")
      ->expected(0, -1)
      ->allow_extra_args();

  OptionGroup output(app, "Output");
  add_output_options(output, command);

  OptionGroup sheet(app, "Sheet");
  add_display_options(sheet, command.sheet.display, &command.sheet.auto_capo);
  sheet.value(
      "--key", "KEY", "The recording's key, such as Bb or F#m (default: estimated)",
      [&command](const std::string& text) { command.analysis.key = music::parse_key(text); });
  sheet.number("--bpm", "N", command.analysis.rhythm.tempo, 20., 400.,
               "The tempo (default: estimated)");
  sheet.choice<music::Metre>("--metre", {"4/4", "3/4", "6/8", "2/4", "12/8"},
                             command.analysis.rhythm.metre, "The metre (default: estimated)");
  sheet.text("--chords", "FILE", command.corrections,
             "Use your corrected chords, from a .lab file");

  OptionGroup analysis(app, "Analysis");
  add_listening_options(analysis, command.analysis.vocabulary, command.analysis.tuning_hz);
  analysis.time("--start", command.analysis.excerpt.start, "Begin here, in seconds or as 1:30");
  analysis.time("--end", command.analysis.excerpt.end, "Stop here");
  analysis.number("--track", "N", command.analysis.excerpt.track, 1, 1024,
                  "Which of a file's sound tracks");

  OptionGroup library(app, "Many files");
  library.text("--files-from", "FILE", command.list, "Read paths, one a line, from FILE or -");
  library.flag("--skip-existing", command.skip_existing, "Pass over inputs whose outputs exist");
  library.number("-j,--jobs", "N", command.jobs, 1U, 1024U,
                 "Files to decode at once (default: one for each core)");

  OptionGroup device(app, "Device");
  add_device_options(device, command.device);
  device.flag("--profile", command.profile, "Show each stage's time on the device");
}

void add_live_options(CLI::App& app, LiveCommand& command) {
  live::Options& options = command.options;
  OptionGroup input(app, "Input");
  CLI::Option* microphone = input.text("--input", "INPUT", options.feed.input,
                                       "An index or part of a name from chordcl devices");
  input.number("--channel", "N", options.feed.channel, 1, 1024,
               "One channel (default: the first two)");
  CLI::Option* file =
      input.text("--file", "FILE", options.feed.file, "Listen to a file, in real time")
          ->excludes(microphone);
  input.flag("--unpaced", options.feed.unpaced, "Take the file as fast as possible")->needs(file);
  input.time("--duration", options.duration, "Stop after this much sound");

  OptionGroup output(app, "Output");
  output.value("-f,--format", "json", "One JSON line a change, even on a terminal",
               [&options](const std::string& text) {
                 options.json = OptionGroup::index_of(text, {"json"}) == 0;
               });
  output.text("-o,--output", "FILE", command.outputs,
              "Save the chords heard, in the extension's format; may be repeated");
  output.text("--record", "FILE", options.record, "Save the sound");
  add_display_options(output, options.settings.display, nullptr);

  OptionGroup analysis(app, "Analysis");
  add_listening_options(analysis, options.settings.vocabulary, options.settings.tuning_hz);
  add_device_options(analysis, command.device);
}

void add_eval_options(CLI::App& app, EvalCommand& command) {
  OptionGroup group(app, "Options");
  group.text("REFERENCE", "", command.reference, "The true chords: a .lab file or a folder")
      ->multi_option_policy(CLI::MultiOptionPolicy::Throw)
      ->required();
  group.text("ESTIMATE", "", command.estimate, "The chords to score, under the same names")
      ->multi_option_policy(CLI::MultiOptionPolicy::Throw)
      ->required();
  group.flag("--json", command.json, "Print JSON, with each file's scores too");
}

const AnalyseCommand& checked(const AnalyseCommand& command) {
  if (command.inputs.empty() && !command.list && !command.corrections) {
    throw UsageError("name a recording, as in \"chordcl song.mp3\"");
  }
  const Excerpt& excerpt = command.analysis.excerpt;
  if (excerpt.end && *excerpt.end <= excerpt.start) throw UsageError("--end must be after --start");
  if (std::ranges::count(command.inputs, "-") > 0 &&
      (command.list == "-" || command.corrections == "-")) {
    throw UsageError("standard input can be read only once");
  }
  return command;
}

}  // namespace

Command parse_command_line(int argc, const char* const* argv) {
  AnalyseCommand analyse;
  LiveCommand live;
  EvalCommand eval;
  DevicesCommand devices;
  std::optional<ReferenceKind> reference;

  CLI::App app("Hears the chords in music.", "chordcl");
  app.set_help_flag("-h,--help", "Show this help");
  app.set_version_flag("--version", "chordcl " CHORDCL_VERSION, "Show the version");
  app.require_subcommand(0, 1);
  CLI::App& live_app =
      *app.add_subcommand("live", "Show the chord being played, from a microphone");
  add_live_options(live_app, live);
  CLI::App& eval_app =
      *app.add_subcommand("eval", "Score .lab files against true ones, in per cent");
  add_eval_options(eval_app, eval);
  CLI::App& devices_app = *app.add_subcommand("devices", "List OpenCL devices and audio inputs");
  devices_app.add_flag("-v,--verbose", devices.verbose, "Also list each platform's extensions");
  add_analyse_options(app, analyse);
  // For the build, which installs these files.
  OptionGroup(app, "").choice<ReferenceKind>("--generate", {"man", "bash", "zsh", "fish"},
                                             reference, "");
  app.footer(kExamples);

  try {
    app.parse(argc, argv);
  } catch (const CLI::CallForHelp&) {
    return PrintCommand{app.help()};
  } catch (const CLI::CallForVersion& version) {
    return PrintCommand{fmt::format("{}\n", version.what())};
  } catch (const CLI::ParseError& error) {
    throw UsageError(error.what());
  }

  if (reference) return PrintCommand{write_reference(*reference, app)};
  if (app.get_subcommands().empty()) return checked(analyse);
  if (!app.parse_order().empty()) {
    throw UsageError(
        fmt::format("the command {} must come first", app.get_subcommands()[0]->get_name()));
  }
  if (live_app.parsed()) return live;
  if (eval_app.parsed()) return eval;
  return devices;
}

}  // namespace chordcl::app
