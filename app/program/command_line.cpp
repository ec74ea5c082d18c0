#include "program/command_line.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "program/option_group.hpp"
#include "program/reference.hpp"
#include "set_list.hpp"

namespace chordcl::app {
namespace {

constexpr const char* kExamples = R"(Examples:
  chordcl song.mp3                          a chart of the song's chords
  chordcl song.mp3 --capo auto --simplify   easy shapes for guitar
  chordcl song.mp3 -o song.html             a page to play along with
  chordcl song.mp3 --lyrics song.lrc        chords over the words
  chordcl a.mp3 b.mp3 -o gig.html           a book to print, or to put on a stand
  chordcl song.mp3 -f lab                   start, end and Harte label
  chordcl music/ -o chords/ -f lab,json     a whole library, in two formats
  chordcl live                              chords from the microphone
  chordcl eval truth/ chords/               score .lab files

Each command has its own --help.)";

constexpr const char* kForceHelp = "Replace files that are there, without asking";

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
  group.flag("--force", command.force, kForceHelp);
}

/// Those that a line of a set list may have too.
void add_song_options(CLI::App& app, SongChoice& song) {
  OptionGroup sheet(app, "Sheet");
  add_display_options(sheet, song.sheet.display, &song.sheet.auto_capo);
  sheet
      .value("--to-key", "KEY", "Transpose to this key, such as G or Em",
             [&song](const std::string& text) { song.sheet.to_key = music::parse_key(text); })
      ->excludes(app.get_option("--transpose"));
  sheet.flag("--unfold", song.sheet.unfold, "Write every bar out, without repeats");
  sheet.value("--lyrics", "FILE|none",
              "Words from LRC, SRT, WebVTT, Whisper's JSON or plain text (default: a .lrc beside "
              "the recording, or its tags)",
              [&song](const std::string& text) {
                if (text.empty()) throw std::invalid_argument("a file, or none");
                song.analysis.lyrics = text != "none";
                song.lyrics = song.analysis.lyrics ? std::optional(text) : std::nullopt;
              });
  sheet.value("--title", "TEXT",
              "The song's or the book's title (default: from the tags or the file's name)",
              [&song](const std::string& text) { song.title = text; });
  sheet.value("--artist", "TEXT", "The artist (default: from the tags)",
              [&song](const std::string& text) { song.artist = text; });

  OptionGroup known(app, "What you know better");
  known.value("--key", "KEY", "The recording's own key, such as Bb or F#m (default: estimated)",
              [&song](const std::string& text) { song.analysis.key = music::parse_key(text); });
  known.number("--bpm", "N", song.analysis.rhythm.tempo, 20., 400.,
               "The tempo (default: estimated)");
  known.choice<music::Metre>("--metre", {"4/4", "3/4", "6/8", "2/4", "12/8"},
                             song.analysis.rhythm.metre, "The metre (default: estimated)");
  known.text("--chords", "FILE", song.corrections,
             "Your corrected chords, or a song saved as JSON");

  OptionGroup analysis(app, "Analysis");
  add_listening_options(analysis, song.analysis.vocabulary, song.analysis.tuning_hz);
  analysis.time("--start", song.analysis.excerpt.start, "Begin here, in seconds or as 1:30");
  analysis.time("--end", song.analysis.excerpt.end, "Stop here");
  analysis.number("--track", "N", song.analysis.excerpt.track, 1, 1024,
                  "Which of a file's sound tracks");
}

void check_excerpt(const Excerpt& excerpt) {
  if (excerpt.end && *excerpt.end <= excerpt.start) throw UsageError("--end must be after --start");
}

void read_song_options(const std::string& text, SongChoice& song) {
  CLI::App app;
  app.set_help_flag();
  add_song_options(app, song);
  try {
    app.parse(text);
  } catch (const CLI::ParseError& error) {
    throw UsageError(error.what());
  }
  if (app.count("--transpose") > 0) song.sheet.to_key.reset();
  check_excerpt(song.analysis.excerpt);
}

void add_analyse_options(CLI::App& app, AnalyseCommand& command) {
  OptionGroup(app, "Options")
      .text("FILE", "", command.inputs,
            "Recordings, folders of them, songs saved as JSON, or - for standard input")
      ->expected(0, -1)
      ->allow_extra_args();

  OptionGroup output(app, "Output");
  add_output_options(output, command);

  add_song_options(app, command.song);

  OptionGroup library(app, "Many files");
  library.text("--set", "FILE", command.set_file,
               "A set list: on each line a song and its options; or a playlist");
  library.text("--files-from", "FILE", command.list, "Read paths, one a line, from FILE or -");
  library.flag("--skip-existing", command.skip_existing, "Write only the outputs that are missing");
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
  output.flag("--force", command.force, kForceHelp);
  add_display_options(output, options.settings.display, nullptr);

  OptionGroup analysis(app, "Analysis");
  add_listening_options(analysis, options.settings.vocabulary, options.settings.tuning_hz);
  add_device_options(analysis, command.device);
}

void add_eval_options(CLI::App& app, EvalCommand& command) {
  OptionGroup group(app, "Options");
  group
      .text("REFERENCE", "", command.reference,
            "The truth: a .lab, .beats, .key or .sections file, or a folder")
      ->multi_option_policy(CLI::MultiOptionPolicy::Throw)
      ->required();
  group.text("ESTIMATE", "", command.estimate, "What to score, under the same names")
      ->multi_option_policy(CLI::MultiOptionPolicy::Throw)
      ->required();
  group.flag("--json", command.json, "Print JSON, with each file's scores too");
}

AnalyseCommand completed(AnalyseCommand command) {
  const SongChoice& song = command.song;
  const bool has_inputs = !command.inputs.empty() || command.list;
  if (!has_inputs && !song.corrections && !command.set_file) {
    throw UsageError("name a recording, as in \"chordcl song.mp3\"");
  }
  if (has_inputs && command.set_file) throw UsageError("with --set, the list names all the songs");
  check_excerpt(song.analysis.excerpt);
  const std::array piped{std::ranges::count(command.inputs, "-") > 0, command.list == "-",
                         song.corrections == "-", song.lyrics == "-"};
  if (std::ranges::count(piped, true) > 1) throw UsageError("standard input can be read only once");
  if (command.set_file) {
    SongChoice shared = song;
    shared.title.reset();
    command.set = read_set(*command.set_file, shared, read_song_options);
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
  CLI::App& eval_app = *app.add_subcommand(
      "eval", "Score chords, beats, keys and sections against true ones, in per cent");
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
  if (app.get_subcommands().empty()) return completed(std::move(analyse));
  if (!app.parse_order().empty()) {
    throw UsageError(
        fmt::format("the command {} must come first", app.get_subcommands()[0]->get_name()));
  }
  if (live_app.parsed()) return live;
  if (eval_app.parsed()) return eval;
  return devices;
}

}  // namespace chordcl::app
