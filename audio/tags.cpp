#include "audio/tags.hpp"

#include <FLAC/format.h>

#include <algorithm>

#include "audio/id3.hpp"

namespace chordcl::audio {

bool is_utf8(std::string_view text) {
  return FLAC__format_vorbiscomment_entry_value_is_legal(
             reinterpret_cast<const FLAC__byte*>(std::string(text).c_str()), text.size()) != 0;
}

void add_tag(Tags& tags, std::string_view key, std::string_view value) {
  // A language may follow, as in "lyrics-eng".
  std::string name(key.substr(0, key.find('-')));
  for (char& letter : name) letter |= ' ';
  std::erase(name, ' ');
  const bool is_lyrics =
      name == "lyrics" || name == "unsyncedlyrics" || name == "syncedlyrics" || name == "wm/lyrics";
  if (!is_lyrics && name != "title" && name != "artist") return;
  std::string& field = is_lyrics ? tags.lyrics : (name == "title" ? tags.title : tags.artist);
  value = value.substr(0, value.find('\0'));
  value = value.substr(0, value.find_last_not_of(" \r\n") + 1);
  // Of several lyrics, those with times are worth more.
  const auto has_times = [](std::string_view text) { return text.find("[0") != text.npos; };
  const bool is_better = is_lyrics && has_times(value) && !has_times(field);
  if ((field.empty() || is_better) && is_utf8(value)) field = value;
}

void add_tags(Tags& tags, const Tags& more) {
  add_tag(tags, "title", more.title);
  add_tag(tags, "artist", more.artist);
  add_tag(tags, "lyrics", more.lyrics);
}

bool is_tag(std::string_view head) {
  return head.starts_with("ID3") || head.starts_with("TAG") || head.starts_with("APETAGEX") ||
         head.starts_with("LYRICSBEGIN");
}

Tags strip_leading_tags(ByteStream& bytes) {
  constexpr std::size_t kApeHeaderBytes = 32;
  Tags tags;
  while (true) {
    const std::string head = bytes.peek(0, kApeHeaderBytes);
    std::size_t size = id3_size(head);
    if (head.size() == kApeHeaderBytes && head.starts_with("APETAGEX")) {
      size = kApeHeaderBytes + little_endian(head.substr(12, 4));
    }
    if (size == 0) return tags;
    const std::string tag = bytes.peek(0, size);
    add_tags(tags, read_id3(tag));
    bytes.begin_at(std::ssize(tag));
    // Some taggers pad beyond the stated size. MP4's first box and MPEG video begin with zeros too.
    if (bytes.peek(0, 4) != std::string(4, '\0')) continue;
    for (std::string block; (block = bytes.peek(0, 4096)).starts_with('\0');) {
      bytes.begin_at(std::ranges::find_if(block, [](char byte) { return byte != 0; }) -
                     block.begin());
    }
  }
}

}  // namespace chordcl::audio
