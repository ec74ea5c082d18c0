#include "audio/id3.hpp"

#include <fmt/core.h>
#include <mpg123.h>

#include <algorithm>
#include <memory>
#include <span>
#include <vector>

#include "audio/tags.hpp"

namespace chordcl::audio {
namespace {

constexpr std::size_t kId3HeaderBytes = 10;

std::size_t seven_bit_number(std::string_view digits) {
  std::size_t value = 0;
  for (const char digit : digits) value = value << 7 | (digit & 0x7F);
  return value;
}

/// Removes up to `count` bytes from the front, and returns them.
std::string_view take(std::string_view& bytes, std::size_t count) {
  const std::string_view front = bytes.substr(0, count);
  bytes.remove_prefix(front.size());
  return front;
}

std::string_view view(const mpg123_string* text) {
  return text != nullptr && text->fill > 0 ? std::string_view(text->p, text->fill - 1) : "";
}

std::string to_utf8(std::string_view text, mpg123_text_encoding encoding) {
  if (text.empty()) return {};
  mpg123_string stored{};
  mpg123_store_utf8(&stored, encoding, reinterpret_cast<const unsigned char*>(text.data()),
                    text.size());
  std::string result(view(&stored));
  mpg123_free_string(&stored);
  return result;
}

/// Undoes the zero that was put after each 0xFF to keep old players from taking it for sound.
std::string resynchronised(std::string_view bytes) {
  std::string plain;
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    if (at == 0 || bytes[at] != 0 || bytes[at - 1] != '\xFF') plain += bytes[at];
  }
  return plain;
}

/// The content of the first frame of synchronised lyrics, which mpg123 does not read.
std::string find_sylt(std::string_view tag) {
  const std::string_view header = take(tag, kId3HeaderBytes);
  const int version = static_cast<unsigned char>(header[3]);
  const bool is_escaped = (header[5] & 0x80) != 0;
  const std::string plain = is_escaped && version < 4 ? resynchronised(tag) : "";
  if (!plain.empty()) tag = plain;
  const auto number = [version](std::string_view digits) {
    return version < 4 ? big_endian(digits) : seven_bit_number(digits);
  };
  // An extended header.
  if ((header[5] & 0x40) != 0) take(tag, number(tag.substr(0, 4)) + (version < 4 ? 4 : 0));
  const std::size_t width = version < 3 ? 3 : 4;
  while (!tag.empty() && tag[0] != 0) {
    const std::string_view name = take(tag, width);
    const std::size_t size = number(take(tag, width));
    const std::uint64_t flags = big_endian(take(tag, version < 3 ? 0 : 2));
    std::string_view content = take(tag, size);
    if (name != "SYLT" && name != "SLT") continue;
    if (version < 4) return std::string(content);
    if ((flags & 1) != 0) take(content, 4);  // Its length once more.
    return is_escaped || (flags & 2) != 0 ? resynchronised(content) : std::string(content);
  }
  return {};
}

struct TimedText {
  std::uint64_t milliseconds;
  std::string text;
};

std::vector<TimedText> read_sylt(std::string_view frame) {
  constexpr char kInMilliseconds = 2;
  constexpr char kLastKindOfWords = 2;
  const std::string_view header = take(frame, 6);
  if (header.size() < 6 || header[4] != kInMilliseconds || header[5] > kLastKindOfWords) return {};
  const std::string ending(header[0] == 1 || header[0] == 2 ? 2 : 1, '\0');
  const auto take_text = [&] {
    std::string text;
    for (std::string_view unit; !frame.empty() && (unit = take(frame, ending.size())) != ending;) {
      text += unit;
    }
    return to_utf8(text, static_cast<mpg123_text_encoding>(mpg123_enc_from_id3(header[0])));
  };
  take_text();  // A description.
  std::vector<TimedText> pieces;
  while (!frame.empty()) {
    std::string text = take_text();
    pieces.push_back({big_endian(take(frame, 4)), std::move(text)});
  }
  return pieces;
}

/// Pieces are whole lines, or syllables among which a line break marks each new line.
std::string to_lrc(std::span<const TimedText> pieces) {
  constexpr std::string_view kBreaks = "\r\n";
  const bool has_breaks = std::ranges::any_of(pieces, [&](const TimedText& piece) {
    return piece.text.find_first_of(kBreaks) != std::string::npos;
  });
  const auto begins_line = [&](std::size_t index) {
    return !has_breaks || index == 0 || index == pieces.size() ||
           pieces[index].text.find_first_of(kBreaks) == 0 ||
           pieces[index - 1].text.ends_with('\n') || pieces[index - 1].text.ends_with('\r');
  };
  std::string lrc;
  for (std::size_t index = 0; index < pieces.size(); ++index) {
    auto [time, text] = pieces[index];
    std::erase_if(text, [&](char letter) { return kBreaks.find(letter) != kBreaks.npos; });
    const std::string stamp =
        fmt::format("{:02}:{:02}.{:03}", time / 60000, time / 1000 % 60, time % 1000);
    if (begins_line(index)) lrc += fmt::format("{}[{}]", index == 0 ? "" : "\n", stamp);
    if (!begins_line(index) || !begins_line(index + 1)) lrc += fmt::format("<{}>", stamp);
    lrc += text;
  }
  return lrc;
}

void add_id3_texts(Tags& tags, std::string_view tag) {
  const std::unique_ptr<mpg123_handle, void (*)(mpg123_handle*)> handle(
      mpg123_new(nullptr, nullptr), mpg123_delete);
  mpg123_param(handle.get(), MPG123_ADD_FLAGS, MPG123_QUIET, 0);
  mpg123_open_feed(handle.get());
  std::size_t decoded = 0;
  mpg123_decode(handle.get(), reinterpret_cast<const unsigned char*>(tag.data()), tag.size(),
                nullptr, 0, &decoded);
  mpg123_id3v2* read = nullptr;
  if (mpg123_id3(handle.get(), nullptr, &read) != MPG123_OK || read == nullptr) return;
  add_tag(tags, "title", view(read->title));
  add_tag(tags, "artist", view(read->artist));
  for (const mpg123_text& text : std::span(read->text, read->texts)) {
    if (std::string_view(text.id, 4) == "USLT") add_tag(tags, "lyrics", view(&text.text));
  }
  // FFmpeg writes lyrics as a text of the user's own.
  for (const mpg123_text& text : std::span(read->extra, read->extras)) {
    const std::string_view key = view(&text.description);
    add_tag(tags, key.starts_with("USLT") ? "lyrics" : key, view(&text.text));
  }
}

}  // namespace

std::size_t id3_size(std::string_view head) {
  if (head.starts_with("TAG")) return kId3v1Bytes;
  if (head.size() < kId3HeaderBytes || !head.starts_with("ID3") || head[3] > 4) return 0;
  const bool has_footer = head[3] == 4 && (head[5] & 0x10) != 0;
  return seven_bit_number(head.substr(6, 4)) + kId3HeaderBytes * (has_footer ? 2 : 1);
}

Tags read_id3(std::string_view tag) {
  Tags tags;
  if (tag.size() == kId3v1Bytes && tag.starts_with("TAG")) {
    add_tag(tags, "title", to_utf8(tag.substr(3, 30), mpg123_text_cp1252));
    add_tag(tags, "artist", to_utf8(tag.substr(33, 30), mpg123_text_cp1252));
  } else if (tag.starts_with("ID3") && id3_size(tag) > 0) {
    add_tag(tags, "lyrics", to_lrc(read_sylt(find_sylt(tag))));
    add_id3_texts(tags, tag);
  }
  return tags;
}

}  // namespace chordcl::audio
