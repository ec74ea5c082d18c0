#include "chordcl/describe.hpp"
#include "chordcl/files.hpp"
#include "commands.hpp"
#include "outputs.hpp"
#include "overwrite.hpp"

namespace chordcl::app {
namespace {

/// Where `-o` saves what was heard. `-f` is the format of standard output, not of these.
std::vector<Output> plan_live_outputs(const std::vector<std::filesystem::path>& paths) {
  if (paths.empty()) return {};
  std::vector outputs = plan_outputs({.paths = paths, .formats = {}, .chroma = {}}, Songs::One);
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
  Overwrite overwrite(command.force);
  const bool from_file = !options.feed.file.empty();
  for (const Output& output : outputs) {
    check_writable(output.path);
    if (!from_file) overwrite.require_free(output.path);
  }
  if (!options.record.empty()) {
    check_writable(options.record);
    overwrite.require_free(options.record);
  }

  if (!outputs.empty()) {
    options.settings.transcribe = true;
    options.save = [&](Song song) {
      song.title = title_from_name(from_file ? options.feed.file : outputs.front().path);
      const Sheet sheet = arrange(std::move(song), {.display = options.settings.display});
      for (const Output& output : outputs) {
        // A file can be played again, and may give what is there already.
        const std::string content = output.format->write(sheet);
        from_file ? overwrite.write(output.path, content) : write_file(output.path, content);
      }
    };
  }
  live::run(options);
  return EXIT_SUCCESS;
}

}  // namespace chordcl::app
