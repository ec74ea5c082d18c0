// Decodes every file of a folder on all cores and does nothing else: the ceiling of a batch.
// "raw" stops at the codec's output; "mono" goes on to the samples that are analysed.

#include <fmt/core.h>

#include <atomic>
#include <filesystem>
#include <future>
#include <string>
#include <vector>

#include "audio/decoder.hpp"
#include "audio/source.hpp"

namespace {

double decode_raw(const std::filesystem::path& path) {
  chordcl::audio::ByteStream bytes(path);
  const auto decoder = chordcl::audio::open_decoder(bytes);
  double seconds = 0;
  while (const std::optional block = decoder->next()) {
    const auto samples = std::visit([](auto span) { return span.size(); }, block->samples);
    seconds += static_cast<double>(samples) / block->channels / block->rate;
  }
  return seconds;
}

double decode_mono(const std::filesystem::path& path) {
  const auto source = chordcl::audio::open_file(path);
  std::vector<float> samples(1 << 14);
  double count = 0;
  while (const std::size_t read = source->read(samples)) count += static_cast<double>(read);
  return count / chordcl::audio::kAnalysisRate;
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 4) throw std::runtime_error("usage: decode_speed FOLDER THREADS raw|mono");
  const auto decode = std::string(argv[3]) == "raw" ? decode_raw : decode_mono;
  const std::vector<std::filesystem::path> files(std::filesystem::directory_iterator(argv[1]), {});
  std::atomic<std::size_t> next = 0;
  std::vector<std::future<double>> threads(std::stoul(argv[2]));
  for (auto& thread : threads) {
    thread = std::async(std::launch::async, [&] {
      double seconds = 0;
      for (auto index = next++; index < files.size(); index = next++)
        seconds += decode(files[index]);
      return seconds;
    });
  }
  double seconds = 0;
  for (auto& thread : threads) seconds += thread.get();
  fmt::print("{:.1f} hours\n", seconds / 3600);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
