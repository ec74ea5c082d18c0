#pragma once

#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

#include "tests/support/catch.hpp"

namespace chordcl::test {

struct Outcome {
  /// As a shell reports it: 128 and the number for a signal.
  int status = 0;
  std::string out;
  std::string err;
};

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// A temporary folder in which a test makes files and runs commands.
class Workspace {
 public:
  Workspace() {
    std::string pattern = std::filesystem::temp_directory_path() / "chordcl-test-XXXXXX";
    REQUIRE(mkdtemp(pattern.data()) != nullptr);
    base_ = pattern;
    std::filesystem::create_directory(base_ / "files");
  }
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  ~Workspace() {
    std::error_code ignored;
    std::filesystem::remove_all(base_, ignored);
  }

  std::filesystem::path operator/(const std::filesystem::path& name) const {
    return base_ / "files" / name;
  }

  [[nodiscard]] std::string read(const std::filesystem::path& name) const {
    std::ifstream file(*this / name, std::ios::binary);
    INFO(name);
    REQUIRE(file.is_open());
    return (std::ostringstream() << file.rdbuf()).str();
  }

  void write(const std::filesystem::path& name, std::string_view content) const {
    std::filesystem::create_directories((*this / name).parent_path());
    std::ofstream(*this / name, std::ios::binary) << content;
  }

  /// Runs bash here. `$CLIPS` is the folder of sample clips, `chordcl` is the built program, and
  /// `encode` is FFmpeg without its chatter.
  [[nodiscard]] Outcome run(const std::string& script) const {
    write("../script", "set -o pipefail; CLIPS='" + (source_dir() / "assets/clips").string() +
                           "' PATH='" CHORDCL_BUILD_DIR
                           "':$PATH\n"
                           "encode() { ffmpeg -v error -nostdin \"$@\"; }\n" +
                           script);
    const std::string command =
        "cd '" + (*this / "").string() + "' && bash ../script </dev/null >../out 2>../err";
    const int status = std::system(command.c_str());
    return {WEXITSTATUS(status), read("../out"), read("../err")};
  }

  /// The output of commands that must succeed without a word on standard error.
  std::string succeed(const std::string& script) const {
    const Outcome outcome = run("set -e\n" + script);
    INFO(script);
    CHECK(outcome.err == "");
    REQUIRE(outcome.status == 0);
    return outcome.out;
  }

 private:
  std::filesystem::path base_;
};

}  // namespace chordcl::test
