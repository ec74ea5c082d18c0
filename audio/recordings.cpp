#include "chordcl/recordings.hpp"

#include "audio/byte_stream.hpp"
#include "audio/container.hpp"
#include "audio/decoder.hpp"
#include "audio/page_sound.hpp"
#include "audio/source.hpp"
#include "audio/tags.hpp"
#include "chordcl/errors.hpp"

namespace chordcl {

bool is_recording(const std::filesystem::path& path) {
  if (std::error_code missing; !std::filesystem::is_regular_file(path, missing)) return false;
  try {
    audio::ByteStream bytes(path);
    audio::strip_leading_tags(bytes);
    if (audio::is_other_kind(bytes)) return false;
    return audio::identify(bytes) != nullptr || audio::open_decoder(bytes) != nullptr;
  } catch (const std::runtime_error&) {
    return false;
  }
}

Tags read_tags(const std::filesystem::path& path) {
  if (std::error_code missing; !std::filesystem::is_regular_file(path, missing)) return {};
  try {
    audio::ByteStream bytes(path);
    return audio::open_decoder(bytes)->tags();
  } catch (const std::exception&) {
    return {};
  }
}

std::optional<double> estimate_duration(const std::filesystem::path& path) {
  return audio::estimate_duration(path);
}

Sound playable_sound(const std::filesystem::path& path, const Excerpt& excerpt) {
  try {
    audio::ByteStream bytes(path);
    std::optional copy = audio::copy_sound(bytes, excerpt);
    bytes.check();
    if (copy) return std::move(*copy);
    audio::ByteStream afresh(path);
    return audio::encode_sound(afresh, excerpt);
  } catch (const std::runtime_error& error) {
    throw FileError(path, error.what());
  }
}

Rereadable::Rereadable(const std::filesystem::path& path) : path_(path) {
  if (std::error_code missing; path != "-" && !std::filesystem::is_other(path, missing)) return;
  const auto copy = std::make_shared<audio::ByteStream>(path);
  copy->make_seekable();
  path_ = copy->reopening_path();
  copy_ = copy;
}

}  // namespace chordcl
