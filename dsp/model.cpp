#include "dsp/model.hpp"

#include <CL/cl_half.h>

#include <cstdint>
#include <cstring>
#include <nlohmann/json.hpp>

#include "embedded/file_weights.hpp"
#include "embedded/live_weights.hpp"

namespace chordcl::dsp {
namespace {

template <typename Stored, typename Convert>
std::vector<float> decode_values(std::string_view bytes, Convert convert) {
  std::vector<float> values(bytes.size() / sizeof(Stored));
  for (std::size_t index = 0; index < values.size(); ++index) {
    Stored stored;
    std::memcpy(&stored, bytes.data() + index * sizeof stored, sizeof stored);
    values[index] = static_cast<float>(convert(stored));
  }
  return values;
}

std::vector<float> decode_values(std::string_view type, std::string_view bytes) {
  if (type == "F16")
    return decode_values<cl_half>(bytes, [](cl_half x) { return cl_half_to_float(x); });
  if (type == "F32") return decode_values<float>(bytes, std::identity());
  if (type == "I32") return decode_values<std::int32_t>(bytes, std::identity());
  throw std::runtime_error("unknown type of tensor: " + std::string(type));
}

std::vector<int> integers(const std::vector<float>& values) {
  return {values.begin(), values.end()};
}

}  // namespace

std::map<std::string, Tensor> read_tensors(std::string_view file) {
  std::uint64_t header_size = 0;
  file.copy(reinterpret_cast<char*>(&header_size), sizeof header_size);
  const auto header = nlohmann::json::parse(file.substr(sizeof header_size, header_size));
  const std::string_view data = file.substr(sizeof header_size + header_size);
  std::map<std::string, Tensor> tensors;
  for (const auto& [name, entry] : header.items()) {
    if (name == "__metadata__") continue;
    const auto [begin, end] = entry.at("data_offsets").get<std::array<std::size_t, 2>>();
    tensors[name] = {
        entry.at("shape").get<std::vector<int>>(),
        decode_values(entry.at("dtype").get<std::string>(), data.substr(begin, end - begin))};
  }
  return tensors;
}

Model::Model(std::string_view safetensors)
    : tensors(read_tensors(safetensors)),
      networks(static_cast<int>((*this)["networks"].at(0))),
      hidden(tensors.at("networks.0.chroma.expand").shape.at(0)),
      channels(tensors.at("networks.0.chroma.expand").shape.at(1)),
      dilations(integers((*this)["dilations"])),
      offsets(integers((*this)["offsets"])),
      taps_before((*this)["causal"].at(0) != 0 ? kTemporalTaps - 1 : kTemporalTaps / 2),
      bass_end(static_cast<int>((*this)["window_ends"].at(0))),
      treble_end(static_cast<int>((*this)["window_ends"].at(1))) {}

std::string_view file_weights() { return embedded::file_weights(); }
std::string_view live_weights() { return embedded::live_weights(); }

}  // namespace chordcl::dsp
