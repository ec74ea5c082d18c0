// Prints the seconds of each warm call of the library on raw floats, for bench/clients.py.

#include <fmt/core.h>

#include <chrono>
#include <cstring>
#include <stdexcept>

#include "chordcl/files.hpp"
#include "chordcl/stream.hpp"

int main(int argc, char** argv) try {
  if (argc != 5) throw std::runtime_error("usage: array_speed FLOATS RATE CHANNELS CALLS");
  const std::string bytes = chordcl::read_file(argv[1]);
  std::vector<float> samples(bytes.size() / sizeof(float));
  std::memcpy(samples.data(), bytes.data(), samples.size() * sizeof(float));
  const double rate = std::stod(argv[2]);
  const int channels = std::stoi(argv[3]);
  const int calls = std::stoi(argv[4]);
  for (int call = 0; call <= calls; ++call) {
    const auto start = std::chrono::steady_clock::now();
    chordcl::analyse(samples, rate, channels);
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
    if (call > 0) fmt::print("{}\n", time.count());
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
