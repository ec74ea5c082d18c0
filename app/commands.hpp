#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "chordcl/devices.hpp"
#include "chordcl/errors.hpp"
#include "chordcl/formats.hpp"
#include "chordcl/song.hpp"
#include "live/live.hpp"

/// What the command line can ask for. Each `run` returns the exit status.
namespace chordcl::app {

struct DeviceChoice {
  std::string device;
  bool verbose = false;
};

/// Connects the engine's messages to standard error.
DeviceOptions device_options(const DeviceChoice& choice);

struct OutputChoice {
  std::vector<std::filesystem::path> paths;
  std::vector<const Format*> formats;
  std::optional<std::filesystem::path> chroma;
};

/// What may differ from one song of a set to the next.
struct SongChoice {
  std::optional<std::filesystem::path> corrections;
  std::optional<std::filesystem::path> lyrics;
  std::optional<std::string> title;
  std::optional<std::string> artist;
  AnalysisOptions analysis;
  SheetOptions sheet;
};

/// A line of a set list.
struct SetSong {
  std::filesystem::path path;
  int line = 0;
  SongChoice choice;
};

struct AnalyseCommand {
  std::vector<std::filesystem::path> inputs;
  std::optional<std::filesystem::path> list;
  std::optional<std::filesystem::path> set_file;
  std::vector<SetSong> set;
  SongChoice song;
  OutputChoice output;
  bool skip_existing = false;
  bool force = false;
  DeviceChoice device;
  unsigned jobs = 0;
  bool profile = false;
};
int run(const AnalyseCommand& command);

struct LiveCommand {
  /// `run` fills in the device and `save`.
  live::Options options;
  std::vector<std::filesystem::path> outputs;
  bool force = false;
  DeviceChoice device;
};
int run(const LiveCommand& command);

struct EvalCommand {
  std::filesystem::path reference;
  std::filesystem::path estimate;
  bool json = false;
};
int run(const EvalCommand& command);

struct DevicesCommand {
  bool verbose = false;
};
int run(const DevicesCommand& command);

/// Help, the version, the manual or a completion script.
struct PrintCommand {
  std::string text;
};

}  // namespace chordcl::app
