// A host for any system, block and parameter, which vamp-simple-host is not:
//   vamp_host PLUGIN FLOATS RATE CHANNELS BLOCK STEP [PARAMETER VALUE]...
// It prints a line for each feature: output, time, duration, label and values, between tabs.
#include <vamp/vamp.h>

#include <cstdio>
#include <fstream>
#include <string>
#include <vector>

#include "system/shared_library.hpp"

namespace {

void print(const VampPluginDescriptor& plugin, VampPluginHandle handle, VampFeatureList* lists) {
  for (unsigned output = 0; output < plugin.getOutputCount(handle); ++output) {
    VampOutputDescriptor* descriptor = plugin.getOutputDescriptor(handle, output);
    const auto [count, features] = lists[output];
    for (unsigned index = 0; index < count; ++index) {
      const VampFeature& feature = features[index].v1;
      const VampFeatureV2& length = features[count + index].v2;
      std::printf("%s\t%.6f\t%.6f\t%s", descriptor->identifier, feature.sec + feature.nsec / 1e9,
                  length.durationSec + length.durationNsec / 1e9,
                  feature.label ? feature.label : "");
      for (unsigned bin = 0; bin < feature.valueCount; ++bin) {
        std::printf("\t%g", feature.values[bin]);
      }
      std::printf("\n");
    }
    plugin.releaseOutputDescriptor(descriptor);
  }
  plugin.releaseFeatureSet(lists);
}

std::vector<float> read_floats(const char* path) {
  std::ifstream file(path, std::ios::binary | std::ios::ate);
  std::vector<float> floats(file.tellg() / sizeof(float));
  file.seekg(0).read(reinterpret_cast<char*>(floats.data()), floats.size() * sizeof(float));
  return floats;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 7) return 2;
  const chordcl::system::SharedLibrary library(argv[1], "no plugin");
  const VampPluginDescriptor& plugin = *reinterpret_cast<VampGetPluginDescriptorFunction>(
      library.find("vampGetPluginDescriptor"))(VAMP_API_VERSION, 0);
  const float rate = std::stof(argv[3]);
  const unsigned channels = std::stoi(argv[4]);
  const unsigned block = std::stoi(argv[5]);
  const unsigned step = std::stoi(argv[6]);

  VampPluginHandle handle = plugin.instantiate(&plugin, rate);
  for (int at = 7; at + 1 < argc; at += 2) {
    for (int index = 0; index < static_cast<int>(plugin.parameterCount); ++index) {
      if (argv[at] != std::string(plugin.parameters[index]->identifier)) continue;
      plugin.setParameter(handle, index, std::stof(argv[at + 1]));
    }
  }
  if (plugin.initialise(handle, channels, step, block) == 0) return 1;

  const std::vector<float> interleaved = read_floats(argv[2]);
  const std::size_t frames = interleaved.size() / channels;
  std::vector planes(channels, std::vector<float>(frames + block));
  for (std::size_t at = 0; at < interleaved.size(); ++at) {
    planes[at % channels][at / channels] = interleaved[at];
  }
  std::vector<const float*> buffers(channels);
  for (std::size_t first = 0; first < frames; first += step) {
    for (unsigned channel = 0; channel < channels; ++channel) {
      buffers[channel] = &planes[channel][first];
    }
    const double time = static_cast<double>(first) / rate;
    const int seconds = static_cast<int>(time);
    plugin.releaseFeatureSet(
        plugin.process(handle, buffers.data(), seconds, static_cast<int>((time - seconds) * 1e9)));
  }
  print(plugin, handle, plugin.getRemainingFeatures(handle));
  plugin.cleanup(handle);
}
