#include "audio/clock.hpp"

#include "tests/audio/clips.hpp"

namespace chordcl::audio {
namespace {

/// Lossy codecs' delays, which not every container records.
constexpr double kCodecSlack = 0.05;
constexpr const char* kPicture = "encode -f lavfi -i color=s=32x32:r=25:d=14 ";

}  // namespace

TEST_CASE("rounded stamps never add up to a correction") {
  Clock clock(0, 600);
  constexpr double kFrame = 1024. / 44100;
  double changes = 0;
  for (int frame = 0; frame < 100000; ++frame) {
    changes += std::abs(clock.place(std::round(frame * kFrame * 1000) / 1000, kFrame));
  }
  CHECK(changes == 0);
}

TEST_CASE("sound follows a clock that runs a little fast or slow") {
  const double speed = GENERATE(0.995, 1.005);
  Clock clock(0, 600);
  double seconds = 0;
  for (int frame = 0; frame < 30000; ++frame) {
    seconds += 0.02 + clock.place(frame * 0.02 * speed, 0.02);
  }
  CHECK(seconds == Approx(600 * speed).margin(0.1));
}

TEST_CASE("sound that starts late in a video keeps the video's times") {
  const test::Workspace space;
  encode_clip(space, {"-ar 44100 a.wav"});
  const std::vector original = test::decode(space / "a.wav").samples;
  for (const std::string output :
       {"a.ts", "-c:a ac3 -ar 48000 a.m2ts", "a.wmv", "-c:v mpeg4 -brand XAVC a.mp4",
        "-c:v mpeg4 -c:a pcm_s16be a.mov", "-c:v mpeg4 -c:a pcm_s16le a.mkv",
        "-c:v mpeg4 -c:a libopus b.mkv", "a.flv", "a.mpg", "a.vob", "-c:a libmp3lame a.nut",
        "a.ogv"}) {
    const std::string name = output.substr(output.rfind(' ') + 1);
    INFO(name);
    space.succeed(kPicture + ("-itsoffset 3 -i a.wav " + output));
    for (const test::Decoded& late :
         {test::decode(space / name), decode_pipe("cat " + (space / name).string())}) {
      check_whole(late, kClipSeconds + 3, 0.15);
      CHECK(holds_at(late.samples, 9, original, 6, kCodecSlack));
    }
  }
}

TEST_CASE("a film that is longer than its sound is not cut off") {
  const test::Workspace space;
  encode_clip(space, {"-t 2 -ar 44100 a.wav"});
  space.succeed(
      "encode -f lavfi -i color=s=16x16:r=25:d=50 -itsoffset 40 -i a.wav "
      "a.mkv a.ts a.flv a.wmv a.mp4 a.avi");
  for (const auto* name : {"a.mkv", "a.ts", "a.flv", "a.wmv", "a.mp4"}) {
    INFO(name);
    check_whole(test::decode(space / name), 42, 0.15);
  }
  // AVI has no way to start late.
  check_whole(test::decode(space / "a.avi"), 2);
}

TEST_CASE("a pause in a video's sound is silence") {
  const test::Workspace space;
  encode_clip(space, {"a.wav"});
  const std::vector original = test::decode(space / "a.wav").samples;
  for (const std::string name : {"a.mkv", "a.ts", "a.flv", "a.mp4"}) {
    INFO(name);
    space.succeed(kPicture +
                  ("-i a.wav -af 'asetpts=PTS+gte(T\\,4)*3/TB' -ar 44100 -c:a aac " + name));
    const test::Decoded paused = test::decode(space / name);
    check_whole(paused, kClipSeconds + 3);
    CHECK(holds_at(paused.samples, 9, original, 6, kCodecSlack));
  }
}

TEST_CASE("lost packets do not make later times early") {
  const test::Workspace space;
  encode_clip(space, {"a.wav", "a.webm", "-c:a libopus -frame_duration 10 short.webm",
                      "-c:a libvorbis vorbis.webm", "-c:a aac a.mka", "-c:a libmp3lame mp3.mka",
                      "a.m4a", "-c:a aac -muxdelay 0 a.ts", "-c:a aac a.flv"});
  const std::vector original = test::decode(space / "a.wav").samples;
  for (const std::string name :
       {"a.webm", "short.webm", "vorbis.webm", "a.mka", "mp3.mka", "a.m4a", "a.ts", "a.flv"}) {
    INFO(name);
    space.succeed(
        fmt::format("encode -i {0} -c copy -bsf:a 'noise=drop=not(mod(n+1\\,10))*lt(pts*tb\\,5)' "
                    "-muxdelay 0 holes-{0}",
                    name));
    const test::Decoded decoded = test::decode(space / ("holes-" + name));
    CHECK(decoded.seconds() == Approx(kClipSeconds).margin(0.12));
    CHECK(holds_at(decoded.samples, 7, original, 7, kCodecSlack));
  }
}

TEST_CASE("laced Matroska, where frames share a stamp, has its own length") {
  const test::Workspace space;
  encode_clip(space, {"a.wav", "-c:a alac alac.m4a", "a.m4a", "a.mp3", "a.ogg", "a.opus", "a.flac",
                      "-ar 48000 a.ac3", "a.wv"});
  const std::vector original = test::decode(space / "a.wav").samples;
  for (const std::string name :
       {"a.wav", "alac.m4a", "a.m4a", "a.mp3", "a.ogg", "a.opus", "a.flac", "a.ac3", "a.wv"}) {
    INFO(name);
    space.succeed("mkvmerge -q -o laced.mka " + name);
    const test::Decoded decoded = test::decode(space / "laced.mka");
    check_whole(decoded, kClipSeconds, 0.15);
    CHECK(holds_at(decoded.samples, 7, original, 7, 0.1));
  }
}

}  // namespace chordcl::audio
