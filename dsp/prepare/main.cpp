// A step of the build: prepares a model's weights for the built-in device.

#include <cstdio>
#include <fstream>
#include <sstream>

#include "dsp/weights.hpp"

int main(int argc, char** argv) try {
  using chordcl::dsp::Precision;
  if (argc != 4) throw std::runtime_error("usage: prepare_weights TRAINED PREPARED INTEGERS");
  const std::string trained =
      (std::ostringstream() << std::ifstream(argv[1], std::ios::binary).rdbuf()).str();
  const Precision precision = *argv[3] == '1' ? Precision::Integer : Precision::Single;
  std::ofstream prepared(argv[2], std::ios::binary);
  prepared << chordcl::dsp::prepare_weights(trained, precision) << std::flush;
  return prepared ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
