#include "audio/source.hpp"

#include <fmt/core.h>

#include <random>

#include "chordcl/recordings.hpp"
#include "tests/audio/clips.hpp"

namespace chordcl::audio {
namespace {

/// `wav` with a little-endian number written `offset` bytes after the name of a chunk.
template <typename Number>
std::string patched(std::string wav, std::string_view chunk, std::size_t offset, Number number) {
  return wav.replace(wav.find(chunk) + offset, sizeof number, reinterpret_cast<char*>(&number),
                     sizeof number);
}

}  // namespace

TEST_CASE("every container gives the same samples, from a file and from a pipe") {
  const test::Workspace space;
  encode_clip(space, {"a.wav",
                      "-c:a pcm_s24le 24.wav",
                      "-c:a pcm_f64le 64.wav",
                      "-c:a pcm_u8 8.wav",
                      "-rf64 always rf64.wav",
                      "-c:a adpcm_ms adpcm.wav",
                      "a.w64",
                      "a.aiff",
                      "a.au",
                      "a.caf",
                      "-c:a alac alac.caf",
                      "a.flac",
                      "a.mp3",
                      "a.ogg",
                      "a.opus",
                      "a.m4a",
                      "-c:a alac alac.m4a",
                      "a.webm",
                      "a.wv",
                      "-f flac flac.wav",
                      "-f wav wav.mp3"});
  const test::Decoded original = test::decode(space / "a.wav");
  for (const std::filesystem::path& path : std::filesystem::directory_iterator(space / "")) {
    INFO(path);
    for (const test::Decoded& decoded : {test::decode(path), decode_pipe("cat " + path.string())}) {
      check_whole(decoded, kClipSeconds);
      // A shift of one millisecond brings this below 0.8.
      CHECK(test::likeness(decoded.samples, original.samples) > 0.97);
    }
  }
}

TEST_CASE("24-bit samples are read exactly, in either byte order and any number of channels") {
  const test::Workspace space;
  const int channels = GENERATE(1, 3);
  encode_clip(space, {fmt::format("-t 1.001 -ac {} -c:a pcm_s24le a.wav", channels)});
  space.succeed("encode -i a.wav -c:a pcm_s24be a.aiff -c:a pcm_s24le a.caf");
  const std::vector expected = test::decode(space / "a.aiff").samples;
  CHECK((test::decode(space / "a.wav").samples == expected));
  CHECK((test::decode(space / "a.caf").samples == expected));
}

TEST_CASE("a pipe's placeholder length is passed over") {
  const std::string format = GENERATE("wav", "aiff", "au", "caf", "w64", "flac", "matroska", "adts",
                                      "avi", "asf", "nut", "ogg", "mp3", "mpegts", "wv");
  INFO(format);
  const std::filesystem::path clip = test::source_dir() / "assets/clips/band.ogg";
  const std::string command =
      fmt::format("ffmpeg -v error -nostdin -i '{}' -t 8 -f {} -", clip.string(), format);
  check_whole(decode_pipe(command), kClipSeconds, 0.15);
  const test::Workspace space;
  space.succeed(command + " | cat > saved");
  check_whole(test::decode(space / "saved"), kClipSeconds, 0.15);
}

TEST_CASE("a pipe longer than what is kept of it is read whole") {
  check_whole(decode_pipe("ffmpeg -v error -nostdin -f lavfi -i anullsrc=r=192000 -t 60 -f wav -"),
              60);
}

TEST_CASE("files on which simple decoders stop early are read whole") {
  const test::Workspace space;
  encode_clip(space, {"-q:a 4 -write_xing 0 plain.mp3", "a.mp3",
                      "-ar 48000 -ac 2 -write_id3v1 1 -metadata title=b b.mp3", "a.ogg",
                      "-q:a 6 b.ogg", "-ar 48000 -ac 2 c.ogg", "a.opus", "-ac 2 b.opus", "a.flac"});
  check_whole(test::decode(space / "plain.mp3"), kClipSeconds);
  for (const auto* parts : {"a.mp3 a.mp3", "a.mp3 b.mp3", "b.mp3 plain.mp3", "a.ogg b.ogg",
                            "a.ogg c.ogg", "a.opus b.opus", "a.flac a.flac"}) {
    INFO(parts);
    space.succeed(fmt::format("cat {} > joined", parts));
    // Each joint keeps an encoder's padding.
    check_whole(test::decode(space / "joined"), 2 * kClipSeconds, 0.25);
  }
}

TEST_CASE("files from public test sets have their known lengths") {
  if (test::skip_without_shared_data()) return;
  const std::filesystem::path folder = test::shared_data() / "formats";
  std::ifstream table(folder / "durations.tsv");
  std::string name;
  std::getline(table, name);
  int count = 0;
  for (double seconds = 0; std::getline(table >> std::ws, name, '\t') >> seconds; ++count) {
    INFO(name);
    check_whole(test::decode(folder / name), seconds);
  }
  CHECK(count > 0);
}

TEST_CASE("real recordings are read without a warning") {
  if (test::skip_without_shared_data()) return;
  int count = 0;
  for (const auto* set : {"eval/guitar", "eval/lieder", "eval/songs"}) {
    for (const auto& entry : std::filesystem::directory_iterator(test::shared_data() / set)) {
      if (!is_recording(entry)) continue;
      INFO(entry.path());
      CHECK(test::decode(entry).warnings == std::vector<std::string>{});
      ++count;
    }
  }
  CHECK(count > 0);
}

TEST_CASE("a cut-off file gives what is there, and a warning") {
  const test::Workspace space;
  encode_clip(space, {"a.wav", "a.aiff", "a.caf", "a.flac", "a.mp3", "-write_xing 0 plain.mp3",
                      "a.ogg", "a.opus", "-movflags faststart a.m4a", "a.webm",
                      "-c:a adpcm_ms adpcm.wav", "a.avi", "a.wma", "-ar 44100 a.flv"});
  for (const std::filesystem::path& path : std::filesystem::directory_iterator(space / "")) {
    INFO(path);
    std::filesystem::resize_file(path, std::filesystem::file_size(path) * 3 / 5);
    const test::Decoded decoded = test::decode(path);
    // Ogg loses a whole page, which lasts a second.
    CHECK(decoded.seconds() == Approx(kClipSeconds * 3 / 5).margin(1.5));
    CHECK((decoded.warnings.size() == 1 && test::contains(decoded.warnings[0], "cut off")));
  }
}

TEST_CASE("damage in the middle is passed over with a warning") {
  const test::Workspace space;
  encode_clip(space, {"a.flac", "a.mp3", "-write_xing 0 plain.mp3", "a.ogg", "a.opus", "a.m4a"});
  for (const std::filesystem::path& path : std::filesystem::directory_iterator(space / "")) {
    INFO(path);
    std::string bytes = space.read(path);
    space.write(path, bytes.replace(bytes.size() / 2, 3000, 3000, 'U'));
    const test::Decoded decoded = test::decode(path);
    CHECK(decoded.seconds() > kClipSeconds - 2.2);
    CHECK((decoded.warnings.size() == 1 && test::contains(decoded.warnings[0], "damaged")));
  }
}

TEST_CASE("a header that lies about the length loses no sound") {
  const test::Workspace space;
  encode_clip(space, {"a.wav"});
  const std::string wav = space.read("a.wav");
  const std::vector original = test::decode(space / "a.wav").samples;
  const auto [size, warnings] = GENERATE(table<std::uint32_t, std::size_t>(
      {{0, 0}, {0x7FFFF000, 0}, {0xFFFFFFFF, 0}, {40000, 1}, {1000000000, 1}}));
  space.write("lying.wav", patched(wav, "data", 4, size));
  const test::Decoded decoded = test::decode(space / "lying.wav");
  CHECK(decoded.seconds() == Approx(kClipSeconds));
  CHECK(test::likeness(decoded.samples, original) > 0.9999);
  CHECK(decoded.warnings.size() == warnings);
}

TEST_CASE("chunks and tags after the sound are not sound") {
  const test::Workspace space;
  encode_clip(space, {"a.wav"});
  const std::string trailer =
      GENERATE(std::string("LIST\x50\xC3\0\0", 8), std::string("ID3\3\0", 5));
  space.write("tagged.wav", space.read("a.wav") + trailer + std::string(50000, 'x'));
  check_whole(test::decode(space / "tagged.wav"), kClipSeconds);
}

TEST_CASE("an excerpt is that part of the whole") {
  const test::Workspace space;
  encode_clip(space, {"a.wav", "a.flac", "a.mp3", "a.m4a"});
  for (const std::filesystem::path& path : std::filesystem::directory_iterator(space / "")) {
    INFO(path);
    const std::vector whole = test::decode(path).samples;
    const test::Decoded part = test::decode(path, {2, 5}, 7);
    check_whole(part, 3, 0.001);
    CHECK(test::likeness(part.samples,
                         std::span(whole).subspan(2 * kAnalysisRate, 3 * kAnalysisRate)) > 0.999);
    check_whole(test::decode(path, {6, 100}), 2);
    CHECK(test::contains(error_of(path, {9, {}}), "before the start time"));
    CHECK(audio::estimate_duration(path).value_or(0) == Approx(kClipSeconds).margin(0.1));
  }
}

TEST_CASE("what cannot be analysed is refused with its cause") {
  const test::Workspace space;
  encode_clip(space, {"a.wav", "a.flac", "a.m4a"});
  space.succeed("encode -f lavfi -i color=s=16x16:d=0.1 mute.mp4");
  const std::string wav = space.read("a.wav");
  std::string endless_flac = space.read("a.flac");
  endless_flac[21] |= 0x0F;  // The highest bits of the number of samples.
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "empty"},
      {"These are the words of the song.\n", "not an audio file"},
      {"ffconcat version 1.0\nfile " + (space / "a.wav").string() + "\n", "not an audio file"},
      {"#EXTM3U\n#EXT-X-TARGETDURATION:8\n#EXT-X-MEDIA-SEQUENCE:0\n#EXTINF:8,\n" +
           (space / "a.m4a").string() + "\n#EXT-X-ENDLIST\n",
       "not an audio file"},
      {wav.substr(0, 30), "header"},
      {wav.substr(0, wav.find("data") + 8), "no sound"},
      {space.read("a.m4a").substr(0, 20000), "header"},
      {space.read("mute.mp4"), "no sound track"},
      {patched(wav, "fmt ", 12, 100), "sample rate of 100 Hz"},
      {patched(wav, "fmt ", 12, 2000000), "sample rate of 2000000 Hz"},
      {patched(wav, "fmt ", 10, std::uint16_t{200}), "200 channels"},
      {endless_flac, "limit of 100 hours"}};
  for (const auto& [bytes, cause] : cases) {
    space.write("bad.wav", bytes);
    const std::string error = error_of(space / "bad.wav");
    INFO(error << " should say " << cause);
    CHECK(test::contains(error, cause));
  }
  CHECK(error_of(space / "absent.wav") == "No such file or directory");
  CHECK(error_of(space / "") == "Is a directory");
}

TEST_CASE("a scrambled header gives an error or finite samples") {
  const test::Workspace space;
  encode_clip(space,
              {"-t 0.5 a.wav", "-t 0.5 a.aiff", "-t 0.5 a.caf", "-t 0.5 a.w64",
               "-t 0.5 -rf64 always b.wav", "-t 0.5 a.flac", "-t 0.5 a.mp3", "-t 0.5 a.opus"});
  std::mt19937 random(7);
  for (const auto* name :
       {"a.wav", "a.aiff", "a.caf", "a.w64", "b.wav", "a.flac", "a.mp3", "a.opus"}) {
    for (int round = 0; round < 40; ++round) {
      INFO(name << ", round " << round);
      std::string bytes = space.read(name);
      for (int count = 0; count < 3; ++count) bytes[random() % 120] = static_cast<char>(random());
      space.write("scrambled", bytes);
      try {
        const std::vector samples = test::decode(space / "scrambled").samples;
        CHECK(std::isfinite(test::dot(samples, samples)));
      } catch (const std::runtime_error& error) {
        CHECK(*error.what() != '\0');
      }
    }
  }
}

}  // namespace chordcl::audio
