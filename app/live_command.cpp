#include "chordcl/files.hpp"
#include "commands.hpp"
#include "outputs.hpp"

namespace chordcl::app {
namespace {

/// Where `-o` saves what was heard. `-f` is the format of standard output, not of these.
std::vector<Output> plan_live_outputs(const std::vector<std::filesystem::path>& paths) {
  if (paths.empty()) return {};
  std::vector outputs = plan_outputs({.paths = paths, .formats = {}, .chroma = {}}, false);
  for (const Output& output : outputs) {
    if (output.kind != Output::Kind::File) throw UsageError("in live, -o takes a file");
    if (output.format->needs.audio) {
      throw UsageError("that format needs the sound: save it with --record, and analyse the file");
    }
  }
  return outputs;
}

}  // namespace

int run(const LiveCommand& command) {
  live::Options options = command.options;
  options.device = device_options(command.device);
  const std::vector outputs = plan_live_outputs(command.outputs);
  const Input played{options.feed.file, ""};
  protect_inputs(outputs, {&played, 1}, {});
  if (!options.record.empty()) {
    if (is_same_file(options.record, options.feed.file)) {
      throw FileError(options.record, "an output must not replace an input");
    }
    for (const Output& output : outputs) {
      if (is_same_file(options.record, output.path)) {
        throw UsageError("-o and --record name one file");
      }
    }
  }
  // Finding out after an hour of playing would be too late.
  for (const Output& output : outputs) check_writable(output.path);
  if (!options.record.empty()) check_writable(options.record);

  if (!outputs.empty()) {
    options.settings.transcribe = true;
    options.save = [&](Song song) {
      const std::filesystem::path& file = options.feed.file;
      song.title = (file.empty() ? outputs.front().path : file).stem();
      const Sheet sheet = arrange(std::move(song), {.display = options.settings.display});
      for (const Output& output : outputs) write_file(output.path, output.format->write(sheet));
    };
  }
  live::run(options);
  return EXIT_SUCCESS;
}

}  // namespace chordcl::app
