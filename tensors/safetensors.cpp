#include "tensors/safetensors.hpp"

#include <array>
#include <cstdint>
#include <cstring>
#include <functional>
#include <nlohmann/json.hpp>

#include "chordcl/errors.hpp"
#include "tensors/half.hpp"

namespace chordcl::tensors {
namespace {

template <typename Stored, typename Convert>
std::vector<float> decode(std::string_view bytes, Convert convert) {
  std::vector<float> values(bytes.size() / sizeof(Stored));
  for (std::size_t index = 0; index < values.size(); ++index) {
    Stored stored;
    std::memcpy(&stored, bytes.data() + index * sizeof stored, sizeof stored);
    values[index] = static_cast<float>(convert(stored));
  }
  return values;
}

std::vector<float> decode(const std::string& type, std::string_view bytes) {
  if (type == "F16") return decode<Half>(bytes, [](Half half) { return from_half(half); });
  if (type == "F32") return decode<float>(bytes, std::identity());
  if (type == "I32") return decode<std::int32_t>(bytes, std::identity());
  throw FormatError("unknown type of tensor: " + type);
}

}  // namespace

Tensors read(std::string_view file) {
  std::uint64_t header_size = 0;
  file.copy(reinterpret_cast<char*>(&header_size), sizeof header_size);
  const auto header = nlohmann::json::parse(file.substr(sizeof header_size, header_size));
  const std::string_view data = file.substr(sizeof header_size + header_size);
  Tensors tensors;
  for (const auto& [name, entry] : header.items()) {
    if (name == "__metadata__") continue;
    const auto [begin, end] = entry.at("data_offsets").get<std::array<std::size_t, 2>>();
    tensors[name] = {entry.at("shape").get<std::vector<int>>(),
                     decode(entry.at("dtype").get<std::string>(), data.substr(begin, end - begin))};
  }
  return tensors;
}

}  // namespace chordcl::tensors
