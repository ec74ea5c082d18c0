#include "audio/ogg_pages.hpp"

#include <algorithm>

#include "audio/container.hpp"

namespace chordcl::audio {
namespace {

constexpr std::int64_t kLargestOggPage = 65307;
constexpr std::size_t kOggHeaderBytes = 27;
constexpr std::size_t kOggFlagsAt = 5;
constexpr int kFirstPageFlag = 2;
constexpr int kLastPageFlag = 4;

/// Of the page that `bytes` begin, or 0 if they begin none.
std::size_t ogg_page_size(std::string_view bytes) {
  if (bytes.size() < kOggHeaderBytes || !bytes.starts_with("OggS") || bytes[4] != 0) return 0;
  const std::size_t segments = static_cast<unsigned char>(bytes[kOggHeaderBytes - 1]);
  std::size_t size = kOggHeaderBytes + segments;
  for (const unsigned char segment : bytes.substr(kOggHeaderBytes, segments)) size += segment;
  return size;
}

}  // namespace

bool has_ogg_ending(ByteStream& bytes) {
  if (!bytes.size()) return true;
  const std::string tail =
      bytes.peek(std::max<std::int64_t>(*bytes.size() - kLargestOggPage, 0), kLargestOggPage);
  const std::string_view page =
      std::string_view(tail).substr(std::min(tail.rfind("OggS"), tail.size()));
  const std::size_t size = ogg_page_size(page);
  return size > 0 && size <= page.size() && (page[kOggFlagsAt] & kLastPageFlag) != 0;
}

std::optional<std::uint64_t> ogg_page_number(ByteStream& bytes, std::int64_t offset) {
  const std::string header = bytes.peek(offset, kOggHeaderBytes);
  if (ogg_page_size(header) == 0) return std::nullopt;
  return little_endian(header.substr(18, 4));
}

std::int64_t OggLink::limit(ByteStream& bytes, std::int64_t offset) {
  while (!end_ && next_page_ < offset) {
    const std::string head = bytes.peek(next_page_, kOggHeaderBytes + 255);
    if (head.size() < kOggHeaderBytes) break;
    if (const std::size_t size = ogg_page_size(head); size > 0) {
      const bool is_first = (head[kOggFlagsAt] & kFirstPageFlag) != 0;
      if (is_first && is_past_first_pages_) end_ = next_page_;
      is_past_first_pages_ = !is_first;
      next_page_ += static_cast<std::int64_t>(size);
    } else if (is_finished_ && begins_file(bytes, next_page_)) {
      end_ = next_page_;
    } else {
      next_page_ += static_cast<std::int64_t>(std::min(head.find("OggS", 1), head.size() - 3));
    }
    is_finished_ = head.starts_with("OggS") && (head[kOggFlagsAt] & kLastPageFlag) != 0;
  }
  return std::min(offset, end_.value_or(offset));
}

}  // namespace chordcl::audio
