#include "audio/container.hpp"

#include <algorithm>
#include <cctype>
#include <span>
#include <stdexcept>
#include <utility>

#include "audio/id3.hpp"

namespace chordcl::audio {
namespace {

using namespace std::string_view_literals;

// Playlists, which name other files and hosts, must not be here. libsndfile opens Ogg, MP3 and FLAC
// too, but stops early on joined and damaged files.
constexpr auto kContainers = std::to_array<Container>({
    {"wav", ".wav.wave.rf64.", {"RIFF????WAVE", "RIFX????WAVE", "RF64????WAVE"}, Library::Sndfile},
    {"w64", ".w64.", {"riff\x2E\x91\xCF\x11"}, Library::Sndfile},
    {"aiff", ".aif.aifc.aiff.", {"FORM????AIF"}, Library::Sndfile},
    {"au", ".au.", {".snd"}, Library::Sndfile},
    {.name = "caf",
     .extensions = ".caf.",
     .signatures = {"caff"},
     .library = Library::Sndfile,
     .needs_seeking = true},
    {"flac", ".flac.", {"fLaC"}, Library::Flac},
    {"mp3", ".mp2.mp3.", {}, Library::Mpg123},
    {.name = "mov",
     .extensions = ".3g2.3ga.3gp.m4a.m4b.m4v.mov.mp4.",
     .signatures = {"????ftyp", "????moov", "????mdat", "\0\0\0\x08wide"sv, "\0\0??free"sv},
     .is_timed = true,
     .needs_seeking = true},
    {.name = "matroska",
     .extensions = ".mka.mkv.webm.",
     .signatures = {"\x1A\x45\xDF\xA3"},
     .is_timed = true,
     .has_one_length = true},
    {.name = "ogg", .extensions = ".oga.ogg.ogv.opus.", .signatures = {"OggS"}, .is_timed = true},
    {.name = "asf",
     .extensions = ".asf.wma.wmv.",
     .signatures = {"\x30\x26\xB2\x75\x8E\x66\xCF\x11"},
     .is_timed = true,
     .has_one_length = true},
    {.name = "avi", .extensions = ".avi.", .signatures = {"RIFF????AVI "}, .is_timed = true},
    {.name = "flv",
     .extensions = ".flv.",
     .signatures = {"FLV\1"},
     .is_timed = true,
     .has_one_length = true},
    {.name = "mpeg", .extensions = ".mpeg.mpg.vob.", .is_timed = true},
    // Programs' source is named .ts and .mts too, so there the content alone decides.
    {.name = "mpegts", .extensions = ".m2ts.", .is_timed = true},
    {.name = "mxf", .extensions = ".mxf.", .is_timed = true},
    {.name = "nut", .signatures = {"nut/multimedia"}, .is_timed = true, .has_one_length = true},
    {.name = "rm", .extensions = ".rmvb.", .is_timed = true, .has_one_length = true},
    {.name = "wtv", .extensions = ".wtv.", .is_timed = true, .has_one_length = true},
    {.name = "ape", .extensions = ".ape.", .signatures = {"MAC "}, .needs_seeking = true},
    {.name = "mpc", .extensions = ".mpc.", .signatures = {"MP+"}, .needs_seeking = true},
    {"wv", ".wv.", {"wvpk"}},
    {"tta", ".tta.", {"TTA1"}},
    {"aac", ".aac."},
    {"ac3", ".ac3."},
    {"amr", ".amr."},
    {"dsf", ".dsf."},
    {"dts", ".dts."},
    {"dv"},
    {"eac3", ".eac3."},
    {"iff", ".dff."},
    {"ircam"},
    {"loas"},
    {"mpc8"},
    {"nistsphere"},
    {"oma", ".oma."},
    {"shn", ".shn."},
    {"sox"},
    {"tak", ".tak."},
    {"truehd"},
    {"voc"},
});

/// What often lies beside recordings. Some pictures are in MP4's boxes.
constexpr auto kOtherKinds = std::to_array<std::string_view>(
    {"\xFF\xD8\xFF", "\x89PNG", "GIF8", "RIFF????WEBP", "????ftyphei", "????ftypmif1",
     "????ftypmsf1", "????ftypavi", "????ftypcrx ", "%PDF", "PK\3\4", "MThd", "\xFF\xFE",
     "\xFE\xFF", "\xD0\xCF\x11\xE0", "????Bud1", "\0\5\x16\7"sv});

constexpr std::size_t kLongestSignature = 16;

bool fits_any(std::string_view head, std::span<const std::string_view> signatures) {
  const auto fits = [](char wanted, char byte) { return wanted == '?' || wanted == byte; };
  return std::ranges::any_of(signatures, [&](std::string_view signature) {
    return !signature.empty() &&
           std::ranges::equal(signature, head.substr(0, signature.size()), fits);
  });
}

}  // namespace

const Container* identify(ByteStream& bytes, std::int64_t offset) {
  const std::string head = bytes.peek(offset, kLongestSignature);
  if (fits_any(head, kOtherKinds)) return nullptr;
  for (const Container& container : kContainers) {
    if (fits_any(head, container.signatures)) return &container;
  }
  return is_mpeg_frame(head) ? &container_named("mp3") : nullptr;
}

const Container& container_named(std::string_view name) {
  for (const Container& container : kContainers) {
    if (container.name == name.substr(0, name.find(','))) return container;
  }
  throw std::runtime_error("not an audio file");
}

std::string container_names() {
  std::string names;
  for (const Container& container : kContainers) names.append(container.name) += ',';
  names.pop_back();
  return names;
}

bool is_other_kind(ByteStream& bytes) {
  const std::string head = bytes.peek(0, 4096);
  const auto is_text = [](unsigned char byte) { return byte >= ' ' || std::isspace(byte) != 0; };
  return fits_any(head, kOtherKinds) || std::ranges::all_of(head, is_text);
}

std::string lower_extension(const std::filesystem::path& path) {
  std::string extension = path.extension().string();
  for (char& letter : extension) letter += letter >= 'A' && letter <= 'Z' ? 'a' - 'A' : 0;
  return extension;
}

bool has_audio_extension(const std::filesystem::path& path) {
  const std::string extension = lower_extension(path) + ".";
  return path.has_extension() && std::ranges::any_of(kContainers, [&](const Container& container) {
           return container.extensions.find(extension) != std::string_view::npos;
         });
}

bool is_mpeg_frame(std::string_view head) {
  if (head.size() < 2 || head[0] != '\xFF' || (head[1] & 0xE0) != 0xE0) return false;
  // Layer 1 is left out: its first bytes are also those of UTF-16 text.
  const int layer = 4 - (head[1] >> 1 & 3);
  return layer == 2 || layer == 3;
}

const Container* begins_file(ByteStream& bytes, std::int64_t offset) {
  while (const std::size_t size = id3_size(bytes.peek(offset, kLongestSignature))) {
    offset += static_cast<std::int64_t>(size);
  }
  return identify(bytes, offset);
}

std::optional<std::int64_t> find_joined_file(ByteStream& bytes, const Container& container,
                                             std::int64_t sound_end) {
  // Indexes, tags and pictures may lie between.
  constexpr std::size_t kLongestTrailer = 6 << 20;
  const std::string_view magic = container.signatures[0].substr(0, 4);
  if (magic.empty()) return std::nullopt;
  const std::string rest = bytes.peek(sound_end, kLongestTrailer);
  for (std::size_t at = 0; (at = rest.find(magic, at)) != std::string::npos; ++at) {
    if (fits_any(std::string_view(rest).substr(at), container.signatures)) return sound_end + at;
  }
  return std::nullopt;
}

bool ends_within_riff_chunk(ByteStream& bytes) {
  std::int64_t offset = 0;
  for (std::string head; (head = bytes.peek(offset, 8)).starts_with("RIFF") && head.size() == 8;) {
    const auto size = static_cast<std::int64_t>(little_endian(head.substr(4)));
    // What was written to a pipe states no size.
    if (size == UINT32_MAX) return false;
    offset += 8 + size;
  }
  return offset > bytes.size().value_or(offset);
}

std::optional<std::int64_t> find_joined_mp4(ByteStream& bytes) {
  const std::int64_t end = bytes.size().value_or(0);
  bool has_index = false;
  for (std::int64_t offset = 0; offset < end;) {
    const std::string box = bytes.peek(offset, 16);
    if (box.size() < 8) break;
    if (has_index && box.substr(4, 4) == "ftyp") return offset;
    has_index = has_index || box.substr(4, 4) == "moov";
    // A size of 1 stands for one of 64 bits, after the name.
    const std::uint64_t short_size = big_endian(box.substr(0, 4));
    const std::uint64_t size = short_size == 1 ? big_endian(box.substr(8)) : short_size;
    if (size < 8 || std::cmp_greater(size, end - offset)) break;
    offset += static_cast<std::int64_t>(size);
  }
  return std::nullopt;
}

}  // namespace chordcl::audio
