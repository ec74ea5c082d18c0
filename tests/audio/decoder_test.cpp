#include "chordcl/recordings.hpp"
#include "tests/audio/clips.hpp"

namespace chordcl::audio {

TEST_CASE("files that are joined end to end are read to the end") {
  const test::Workspace space;
  encode_clip(space, {"a.wav",
                      "-ar 48000 -ac 2 -c:a pcm_s24le b.wav",
                      "-rf64 always rf64.wav",
                      "-c:a adpcm_ms adpcm.wav",
                      "a.aiff",
                      "-write_id3v2 1 -metadata title=b b.aiff",
                      "a.au",
                      "a.w64",
                      "a.caf",
                      "a.m4a",
                      "-movflags frag_keyframe+empty_moov -frag_duration 500000 b.m4a",
                      "a.webm",
                      "a.wma",
                      "-ar 44100 a.flv",
                      "-c:a pcm_s16le a.avi",
                      "a.ts",
                      "a.mpg",
                      "a.aac",
                      "-ar 48000 a.ac3",
                      "a.wv",
                      "a.tta",
                      "a.flac",
                      "-ar 48000 -ac 2 b.flac",
                      "a.mp3",
                      "a.ogg",
                      "a.opus"});
  const std::vector original = test::decode(space / "a.wav").samples;
  for (const auto* parts :
       {"a.wav a.wav",   "a.wav b.wav",   "rf64.wav a.wav", "adpcm.wav adpcm.wav", "a.aiff a.aiff",
        "b.aiff b.aiff", "a.au a.au",     "a.w64 a.w64",    "a.caf a.caf",         "a.m4a a.m4a",
        "b.m4a b.m4a",   "a.webm a.webm", "a.wma a.wma",    "a.flv a.flv",         "a.avi a.avi",
        "a.ts a.ts",     "a.mpg a.mpg",   "a.aac a.aac",    "a.ac3 a.ac3",         "a.wv a.wv",
        "a.tta a.tta",   "a.flac b.flac", "a.wav a.flac",   "a.wav a.mp3",         "a.ogg a.opus",
        "a.ogg a.ogg",   "a.opus a.opus", "a.mp3 a.flac",   "a.flac a.mp3",        "a.ogg a.mp3"}) {
    INFO(parts);
    space.succeed(fmt::format("cat {} > joined", parts));
    const test::Decoded decoded = test::decode(space / "joined");
    CHECK(decode_pipe("cat " + (space / "joined").string()).seconds() ==
          Approx(decoded.seconds()).margin(0.1));
    // Each joint keeps an encoder's padding.
    check_whole(decoded, 2 * kClipSeconds, 0.3);
    CHECK(holds_at(decoded.samples, decoded.seconds() - 2, original, kClipSeconds - 2, 0.15));
  }
}

TEST_CASE("of several sound tracks one is taken with a warning, or chosen") {
  const test::Workspace space;
  encode_clip(space, {"a.wav"});
  const std::vector original = test::decode(space / "a.wav").samples;
  for (const std::string name : {"two.mp4", "two.mkv", "two.ts", "two.ogg"}) {
    INFO(name);
    space.succeed(
        "encode -f lavfi -t 8 -i anullsrc -i a.wav -map 0 -map 1 "
        "-metadata:s:1 language=deu " +
        name);
    const std::vector warnings = test::decode(space / name).warnings;
    REQUIRE(warnings.size() == 1);
    for (const auto* part : {"1 (", "2 (", "deu", "--track"}) {
      CHECK(test::contains(warnings[0], part));
    }
    const test::Decoded first = test::decode(space / name, {.track = 1});
    check_whole(first, kClipSeconds);
    CHECK(test::dot(first.samples, first.samples) < 1e-3);
    const test::Decoded second = test::decode(space / name, {.track = 2});
    check_whole(second, kClipSeconds);
    CHECK(holds_at(second.samples, 4, original, 4, 0.06));
    CHECK(error_of(space / name, {.track = 3}) == "there is no sound track 3: the file has 2");
  }
  check_whole(test::decode(space / "a.wav", {.track = 1}), kClipSeconds);
  CHECK(error_of(space / "a.wav", {.track = 2}) == "there is no sound track 2: the file has 1");
}

TEST_CASE("whatever can be read by name is known as a recording, and has no warning") {
  const test::Workspace space;
  const std::string outputs = GENERATE(
      "-f mpegts 1 -f vob 2 -f mpeg 3 -f asf 4 -f adts 5 -f latm -c:a aac 6 -f ac3 7 -f eac3 8",
      "-f wv 1 -f tta 2 -f nut 3 -f voc 4 -f mp2 5 -ar 44100 -f flv 6 -f avi 7 -f rm 8",
      "-f 3gp -c:a aac 1 -f mov 2 -f wtv 3 -f ismv 4 -f spx 5 -f oga 6 -f ircam 7 -f sox 8");
  space.succeed("encode -t 3 -i $CLIPS/band.ogg -ar 48000 -f wav - | encode -i - " + outputs);
  for (const std::filesystem::path& path : std::filesystem::directory_iterator(space / "")) {
    INFO(path << " of " << outputs);
    CHECK(is_recording(path));
    check_whole(test::decode(path), 3, 0.2);
  }
}

TEST_CASE("pictures, text and silent films are no recordings") {
  const test::Workspace space;
  space.succeed("encode -f lavfi -i testsrc=s=32x32:d=0.04 a.jpg a.png a.bmp a.gif a.tiff a.ts");
  space.write("source.ts", "export const G = 1;\n");
  space.write("zeros", std::string(100000, '\0'));
  for (const std::filesystem::path& path : std::filesystem::directory_iterator(space / "")) {
    INFO(path);
    CHECK_FALSE(is_recording(path));
  }
}

}  // namespace chordcl::audio
