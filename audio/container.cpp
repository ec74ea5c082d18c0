#include "audio/container.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <stdexcept>
#include <utility>

namespace chordcl::audio {
namespace {

struct Signature {
  /// A question mark stands for any byte.
  std::string_view pattern;
  Container container;
};

// Pictures use RIFF and MP4's boxes too, so the kind after the magic word counts.
constexpr auto kSignatures = std::to_array<Signature>({
    {"RIFF????WAVE", Container::Wave},
    {"RIFX????WAVE", Container::Wave},
    {"RF64????WAVE", Container::Wave},
    {"riff\x2E\x91\xCF\x11", Container::Wave},
    {"FORM????AIF", Container::Wave},
    {".snd", Container::Wave},
    {"caff", Container::Caf},
    {"fLaC", Container::Flac},
    {"OggS", Container::Ogg},
    {"????ftypM4", Container::Mp4},
    {"????ftypmp4", Container::Mp4},
    {"????ftypiso", Container::Mp4},
    {"????ftyp3g", Container::Mp4},
    {"????ftypqt", Container::Mp4},
    {"????ftypdash", Container::Mp4},
    {"\x1A\x45\xDF\xA3", Container::Matroska},
});

constexpr std::string_view kAudioExtensions =
    ".3ga.3gp.aac.ac3.aif.aifc.aiff.amr.ape.au.avi.caf.dsf.dts.flac.flv.m4a.m4b.m4v.mka.mkv.mov.mp2"
    ".mp3.mp4.mpc.mpg.oga.ogg.ogv.opus.rf64.shn.tak.tta.w64.wav.wave.webm.wma.wmv.wv.";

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

}  // namespace

bool is_mpeg_frame(std::string_view head) {
  if (head.size() < 2 || head[0] != '\xFF' || (head[1] & 0xE0) != 0xE0) return false;
  // Layer 1 is left out: its first bytes are also those of UTF-16 text.
  const int layer = 4 - (head[1] >> 1 & 3);
  return layer == 2 || layer == 3;
}

bool is_tag(std::string_view head) {
  return head.starts_with("ID3") || head.starts_with("TAG") || head.starts_with("APETAGEX") ||
         head.starts_with("LYRICSBEGIN");
}

Container identify(ByteStream& bytes) {
  const std::string head = bytes.peek(0, 12);
  for (const auto& [pattern, container] : kSignatures) {
    const auto fits = [](char wanted, char byte) { return wanted == '?' || wanted == byte; };
    if (std::ranges::equal(pattern, head.substr(0, pattern.size()), fits)) return container;
  }
  const bool is_mp3 = is_mpeg_frame(bytes.peek(skip_id3_tags(bytes), 2));
  return is_mp3 ? Container::MpegAudio : Container::Unknown;
}

bool has_ogg_ending(ByteStream& bytes) {
  constexpr std::int64_t kLargestPage = 65307;
  constexpr std::size_t kHeaderBytes = 27;
  constexpr int kLastPageFlag = 4;
  if (!bytes.size()) return true;
  const std::string tail =
      bytes.peek(std::max<std::int64_t>(*bytes.size() - kLargestPage, 0), kLargestPage);
  const std::size_t page = tail.rfind("OggS");
  if (page == std::string::npos || page + kHeaderBytes > tail.size()) return false;
  const std::size_t segments = static_cast<unsigned char>(tail[page + kHeaderBytes - 1]);
  std::size_t end = page + kHeaderBytes + segments;
  for (const unsigned char size : tail.substr(page + kHeaderBytes, segments)) end += size;
  return (tail[page + 5] & kLastPageFlag) != 0 && end <= tail.size();
}

std::optional<std::uint64_t> ogg_page_number(ByteStream& bytes, std::int64_t offset) {
  const std::string header = bytes.peek(std::max<std::int64_t>(offset, 0), 22);
  if (header.size() < 22 || !header.starts_with("OggS")) return std::nullopt;
  std::uint64_t number = 0;
  for (const int at : {17, 16, 15, 14, 21, 20, 19, 18}) {
    number = number << 8 | static_cast<unsigned char>(header[at]);
  }
  return number;
}

bool has_second_mp4_header(ByteStream& bytes) {
  const auto number = [](std::string_view digits) {
    std::uint64_t value = 0;
    for (const unsigned char digit : digits) value = value << 8 | digit;
    return value;
  };
  const std::int64_t end = bytes.size().value_or(0);
  int headers = 0;
  for (std::int64_t offset = 0; offset < end;) {
    const std::string box = bytes.peek(offset, 16);
    if (box.size() < 8) break;
    if (box.substr(4, 4) == "moov" && ++headers == 2) return true;
    // A size of 1 stands for one of 64 bits, after the name.
    const std::uint64_t short_size = number(box.substr(0, 4));
    const std::uint64_t size = short_size == 1 ? number(box.substr(8)) : short_size;
    if (size < 8 || std::cmp_greater(size, end - offset)) break;
    offset += static_cast<std::int64_t>(size);
  }
  return false;
}

bool has_audio_signature(const std::filesystem::path& path) {
  try {
    ByteStream bytes(path);
    return identify(bytes) != Container::Unknown;
  } catch (const std::runtime_error&) {
    return false;
  }
}

bool has_audio_extension(const std::filesystem::path& path) {
  std::string extension = path.extension();
  for (char& letter : extension) letter = std::tolower(static_cast<unsigned char>(letter));
  return path.has_extension() && kAudioExtensions.find(extension + ".") != std::string_view::npos;
}

}  // namespace chordcl::audio
