#include "audio/decoder.hpp"

#include <stdexcept>

namespace chordcl::audio {
namespace {

constexpr std::size_t kSignatureBytes = 12;

/// Where the audio starts, after any ID3 tags.
std::int64_t skip_id3_tags(ByteStream& bytes) {
  constexpr std::size_t kHeaderBytes = 10;
  for (std::int64_t offset = 0;;) {
    const std::string header = bytes.peek(offset, kHeaderBytes);
    if (header.size() < kHeaderBytes || !header.starts_with("ID3")) return offset;
    std::int64_t size = 0;
    for (const char digit : header.substr(6)) size = size << 7 | (digit & 0x7F);
    offset += size + static_cast<std::int64_t>(kHeaderBytes);
  }
}

bool is_mpeg_audio(std::string_view signature) {
  if (signature.size() < 2 || signature[0] != '\xFF' || (signature[1] & 0xE0) != 0xE0) return false;
  const int layer = 4 - (signature[1] >> 1 & 3);
  return layer == 2 || layer == 3;
}

bool suits_sndfile(std::string_view signature) {
  for (const auto* magic : {"RIFF", "RIFX", "RF64", "riff", "FORM", "caff", ".snd", "fLaC"}) {
    if (signature.starts_with(magic)) return true;
  }
  return false;
}

}  // namespace

std::unique_ptr<Decoder> open_decoder(ByteStream& bytes) {
  const std::string signature = bytes.peek(0, kSignatureBytes);
  if (signature.empty()) throw std::runtime_error("the file is empty");
  if (is_mpeg_audio(bytes.peek(skip_id3_tags(bytes), 2))) return open_with_mpg123(bytes);
  if (suits_sndfile(signature)) {
    if (auto decoder = open_with_sndfile(bytes)) return decoder;
    bytes.seek(0, SEEK_SET);
  }
  if (signature.find("ftyp") == 4 || signature.starts_with("caff")) bytes.make_seekable();
  return open_with_ffmpeg(bytes);
}

}  // namespace chordcl::audio
