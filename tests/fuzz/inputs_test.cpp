#include <random>

#include "chordcl/files.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/support/catch.hpp"

namespace chordcl::test {

// inputs/ holds the fuzzer's seeds and everything that it has found.
TEST_CASE("parsers keep their promises on the fuzzer's inputs and on changes to them") {
  const std::string parser =
      GENERATE("label", "lab", "song", "lyrics", "cache", "audio", "id3", "playlist");
  for (const std::filesystem::path& path :
       std::filesystem::directory_iterator(source_dir() / "tests/fuzz/inputs" / parser)) {
    const std::string original = read_file(path);
    for (std::size_t size = 0; size < std::min<std::size_t>(original.size(), 130); ++size) {
      INFO(path << ", cut to " << size);
      CHECK_NOTHROW(try_parser(parser, original.substr(0, size)));
    }
    std::mt19937 random(1);
    std::string bytes = original;
    for (int round = 0; round < 40; ++round) {
      INFO(path << ", round " << round);
      CHECK_NOTHROW(try_parser(parser, bytes));
      if (round % 4 == 0) bytes = original;
      bytes[random() % bytes.size()] = original[random() % original.size()];
    }
  }
}

}  // namespace chordcl::test
