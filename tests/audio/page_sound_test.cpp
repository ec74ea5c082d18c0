#include "chordcl/recordings.hpp"
#include "tests/audio/clips.hpp"

namespace chordcl::audio {
namespace {

/// Checks that a page's sound is the analysed one, at the same times, and returns it.
Sound check_page_sound(const test::Workspace& space, const std::string& name,
                       const Excerpt& excerpt = {}) {
  INFO(name << " from " << excerpt.start);
  const std::vector analysed = test::decode(space / name, excerpt).samples;
  const double seconds = static_cast<double>(analysed.size()) / kAnalysisRate;
  Sound sound = playable_sound(space / name, excerpt);
  space.write("sound", sound.bytes);
  const test::Decoded played = test::decode(space / "sound");
  check_whole(played, seconds);
  CHECK(holds_at(played.samples, seconds - 1, analysed, seconds - 1));
  return sound;
}

}  // namespace

TEST_CASE("a page takes MP3 at a constant bit rate as it is, without its tags") {
  const test::Workspace space;
  encode_clip(space, {"-metadata title=Secret -write_id3v1 1 a.mp3"});
  const Sound sound = check_page_sound(space, "a.mp3");
  CHECK(sound.media_type == "audio/mpeg");
  CHECK(test::contains(space.read("a.mp3"), sound.bytes));
  CHECK_FALSE(test::contains(sound.bytes, "Secret"));
}

TEST_CASE("a page takes other MP3 and AAC into MP4 without encoding them, even in part") {
  const test::Workspace space;
  encode_clip(space, {"-q:a 4 vbr.mp3", "-q:a 4 -write_xing 0 -ar 44100 -ac 2 bare.mp3", "a.m4a",
                      "a.aac", "-c:a aac a.mka", "-c:a aac a.ts", "a.wav"});
  space.succeed(
      "encode -f lavfi -i color=s=32x32:d=8 -i a.wav -c:v mpeg4 film.mp4; "
      "encode -f lavfi -t 8 -i anullsrc -i a.wav -map 0 -map 1 two.mp4");
  for (const auto* name : {"vbr.mp3", "bare.mp3", "a.m4a", "a.aac", "a.mka", "a.ts", "film.mp4"}) {
    INFO(name);
    CHECK(check_page_sound(space, name).media_type == "audio/mp4");
    CHECK(check_page_sound(space, name, {2.51, 6}).media_type == "audio/mp4");
  }
  CHECK(check_page_sound(space, "two.mp4", {.track = 2}).media_type == "audio/mp4");
}

TEST_CASE("a page's sound is encoded where a copy would not play, or not in time") {
  const test::Workspace space;
  encode_clip(space, {"a.wav", "-ar 96000 -ac 2 a.flac", "-ar 8000 low.wav", "-ar 44100 a.mp2",
                      "-ac 6 six.m4a", "a.m4a", "a.mp3", "-ar 48000 -ac 2 b.mp3"});
  space.succeed(
      "encode -f lavfi -i color=s=32x32:d=12 -itsoffset 3 -i a.wav -c:v mpeg4 late.mp4; "
      "encode -i a.m4a -c copy -bsf:a 'noise=drop=eq(n\\,50)' hole.mka; "
      "encode -f lavfi -t 8 -i anullsrc -i a.wav -map 0 -map 1 -c:a flac two.mka; "
      "cat a.mp3 b.mp3 > joined.mp3; cat a.m4a a.m4a > joined.m4a");
  for (const auto* name : {"a.wav", "a.flac", "low.wav", "a.mp2", "six.m4a", "late.mp4", "hole.mka",
                           "joined.mp3", "joined.m4a"}) {
    INFO(name);
    CHECK(check_page_sound(space, name).media_type == "audio/mpeg");
  }
  check_page_sound(space, "two.mka", {1, 5, 2});
  check_page_sound(space, "late.mp4", {4, 9});
}

TEST_CASE("pieces that were encoded apart join without a click") {
  const test::Workspace space;
  const int rate = GENERATE(44100, 96000, 16000, 32000);
  space.succeed(fmt::format("encode -f lavfi -i sine=f=440:r={}:d=15 tone.wav", rate));
  space.write("sound", playable_sound(space / "tone.wav", {}).bytes);
  const std::vector played = test::decode(space / "sound").samples;
  // Each sample of a sine follows from its neighbours. This one's height is 0.125.
  const double cosine = std::cos(2 * std::numbers::pi * 440 / kAnalysisRate);
  double worst = 0;
  for (std::size_t at = kAnalysisRate; at < 14 * kAnalysisRate; ++at) {
    worst = std::max(worst, std::abs(played[at - 1] + played[at + 1] - 2 * cosine * played[at]));
  }
  INFO(rate);
  CHECK(worst < 0.003);
}

}  // namespace chordcl::audio
