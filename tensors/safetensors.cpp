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

template <typename Number, typename Convert>
std::vector<float> numbers(std::string_view bytes, Convert convert) {
  std::vector<float> values(bytes.size() / sizeof(Number));
  for (std::size_t index = 0; index < values.size(); ++index) {
    Number stored;
    std::memcpy(&stored, bytes.data() + index * sizeof stored, sizeof stored);
    values[index] = static_cast<float>(convert(stored));
  }
  return values;
}

std::vector<float> values_of(const std::string& type, std::string_view bytes) {
  if (type == "F16") return numbers<Half>(bytes, [](Half half) { return from_half(half); });
  if (type == "F32") return numbers<float>(bytes, std::identity());
  if (type == "I32") return numbers<std::int32_t>(bytes, std::identity());
  throw FormatError("unknown type of tensor: " + type);
}

}  // namespace

std::map<std::string, Stored> index(std::string_view file) {
  std::uint64_t header_size = 0;
  file.copy(reinterpret_cast<char*>(&header_size), sizeof header_size);
  const auto header = nlohmann::json::parse(file.substr(sizeof header_size, header_size));
  const std::string_view data = file.substr(sizeof header_size + header_size);
  std::map<std::string, Stored> tensors;
  for (const auto& [name, entry] : header.items()) {
    if (name == "__metadata__") continue;
    const auto [begin, end] = entry.at("data_offsets").get<std::array<std::size_t, 2>>();
    tensors[name] = {entry.at("dtype").get<std::string>(),
                     entry.at("shape").get<std::vector<int>>(), data.substr(begin, end - begin)};
  }
  return tensors;
}

Tensor decode(const Stored& stored) { return {stored.shape, values_of(stored.type, stored.bytes)}; }

Tensors read(std::string_view file) {
  Tensors tensors;
  for (const auto& [name, stored] : index(file)) tensors[name] = decode(stored);
  return tensors;
}

std::string write(const std::vector<std::pair<std::string, Stored>>& tensors) {
  nlohmann::json entries;
  std::string data;
  for (const auto& [name, tensor] : tensors) {
    entries[name] = {{"dtype", tensor.type},
                     {"shape", tensor.shape},
                     {"data_offsets", {data.size(), data.size() + tensor.bytes.size()}}};
    data += tensor.bytes;
  }
  std::string header = entries.dump();
  const std::uint64_t size = (sizeof size + header.size() + 63) / 64 * 64 - sizeof size;
  header.resize(size, ' ');
  return std::string(reinterpret_cast<const char*>(&size), sizeof size) + header + data;
}

}  // namespace chordcl::tensors
