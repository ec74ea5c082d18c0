#include "audio/id3.hpp"
#include "chordcl/recordings.hpp"
#include "tests/audio/clips.hpp"

namespace chordcl::audio {
namespace {

using namespace std::string_literals;

std::string four_digits(std::size_t value, int bits) {
  std::string digits;
  for (int place = 3; place >= 0; --place)
    digits += char(value >> place * bits & ((1 << bits) - 1));
  return digits;
}

std::string id3_frame(const std::string& name, const std::string& content) {
  return name + four_digits(content.size(), 8) + "\0\0"s + content;
}

std::string id3_tag(const std::string& frames) {
  return "ID3\3\0\0"s + four_digits(frames.size(), 7) + frames;
}

std::string sung(const std::string& text, std::size_t milliseconds) {
  return text + '\0' + four_digits(milliseconds, 8);
}

}  // namespace

TEST_CASE("title, artist and lyrics are read from every kind of tag") {
  const test::Workspace space;
  encode_clip(space, {"-t 1 -f wav plain"});
  for (const std::string output :
       {"a.mp3", "-id3v2_version 3 b.mp3", "a.flac", "a.ogg", "a.opus", "a.m4a", "a.mka", "a.wma",
        "a.wv", "-write_id3v2 1 a.aiff", "-write_id3v2 1 a.aac", "a.wav"}) {
    const std::string name = output.substr(output.rfind(' ') + 1);
    INFO(name);
    space.succeed(
        "encode -i plain -metadata title='Él & yo' -metadata artist=Björk "
        "-metadata lyrics=$'[00:01.00]Eins\\n[00:02.00]Zwölf' " +
        output);
    for (const Tags& tags : {read_tags(space / name), open_file(space / name)->tags()}) {
      CHECK(tags.title == "Él & yo");
      CHECK(tags.artist == "Björk");
      // WAV's own list has no place for them.
      CHECK(tags.lyrics == (name == "a.wav" ? "" : "[00:01.00]Eins\n[00:02.00]Zwölf"));
    }
  }
  CHECK(read_tags(space / "plain").title.empty());
  CHECK(read_tags(space / "absent").title.empty());
}

TEST_CASE("ID3's synchronised lyrics become LRC, and count for more than plain ones") {
  const std::string plain = id3_frame("USLT", "\0eng\0Caf\xE9 noir"s);
  const auto lyrics = [&](const std::string& pieces) {
    return read_id3(id3_tag(plain + id3_frame("SYLT", "\0eng\2\1\0"s + pieces))).lyrics;
  };
  CHECK(lyrics("") == "Café noir");
  CHECK(lyrics(sung("One", 1500) + sung("Two", 61000)) == "[00:01.500]One\n[01:01.000]Two");
  CHECK(lyrics(sung("Sun", 0) + sung("ny", 250) + sung("\nday", 900)) ==
        "[00:00.000]<00:00.000>Sun<00:00.250>ny\n[00:00.900]day");
}

TEST_CASE("large tags in front are passed over, in a file and in a pipe") {
  const test::Workspace space;
  encode_clip(space, {"a.flac", "a.mp3", "a.wav", "a.aac", "a.ogg", "a.m4a", "a.wv"});
  const auto cover = [](std::size_t size) {
    return id3_tag(id3_frame("TIT2", "\0Covered"s) +
                   id3_frame("APIC", "\0image/jpeg\0\3\0"s + std::string(size, '\xFF')));
  };
  const std::string front = cover(1'500'000) + cover(10);
  for (const std::string name : {"a.flac", "a.mp3", "a.wav", "a.aac", "a.ogg", "a.m4a", "a.wv"}) {
    INFO(name);
    space.write("covered",
                front + std::string(name == "a.m4a" ? 0 : 5000, '\0') + space.read(name));
    check_whole(test::decode(space / "covered"), kClipSeconds);
    check_whole(decode_pipe("cat " + (space / "covered").string()), kClipSeconds);
    CHECK(is_recording(space / "covered"));
    CHECK(read_tags(space / "covered").title == "Covered");
  }
  space.write("covered", cover(30'000'000) + space.read("a.flac"));
  check_whole(decode_pipe("cat " + (space / "covered").string()), kClipSeconds);
}

TEST_CASE("tags after the sound are no damage") {
  const test::Workspace space;
  encode_clip(space, {"a.flac", "a.mp3", "a.wav", "a.aac", "a.ogg", "a.m4a", "a.webm", "a.wv"});
  for (const std::filesystem::path& path : std::filesystem::directory_iterator(space / "")) {
    INFO(path);
    space.write(path, space.read(path) + ("TAGOld title" + std::string(116, '\0')));
    check_whole(test::decode(path), kClipSeconds);
  }
  CHECK(read_tags(space / "a.mp3").title == "Old title");
}

}  // namespace chordcl::audio
