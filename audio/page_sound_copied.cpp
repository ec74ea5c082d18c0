#include <cmath>
#include <stdexcept>
#include <utility>

#include "audio/container.hpp"
#include "audio/decoder.hpp"
#include "audio/mp4_writer.hpp"
#include "audio/page_sound.hpp"
#include "audio/sound_track.hpp"
#include "audio/tags.hpp"

namespace chordcl::audio {
namespace {

/// How far a packet may play from its stamp. Containers round, and one lost packet is more.
constexpr double kCopyTolerance = 0.012;
/// A frame of AAC overlaps the one before, and one of MP3 keeps bits in several.
constexpr double kPrimingSeconds = 0.2;

bool browsers_play(const AVCodecParameters& sound) {
  // Low complexity, and the two kinds of high efficiency. FFmpeg has renamed their constants.
  const bool is_usual_aac = sound.codec_id == AV_CODEC_ID_AAC &&
                            (sound.profile == 1 || sound.profile == 4 || sound.profile == 28);
  return (is_usual_aac || sound.codec_id == AV_CODEC_ID_MP3) && channel_count(sound) <= 2 &&
         sound.sample_rate > 0 && sound.frame_size > 0;
}

/// MP4 has an index, so browsers seek exactly at any bit rate, and it can start within a frame.
std::optional<Sound> copy_into_mp4(ByteStream& bytes, const Excerpt& excerpt) {
  bytes.seek(0, SEEK_SET);
  SoundTrack track(bytes, excerpt.track);
  const AVCodecParameters& sound = *track.stream().codecpar;
  if (!browsers_play(sound)) return std::nullopt;
  const double rate = sound.sample_rate;
  const int frame = sound.frame_size;
  const double origin = track.origin().value_or(0) + excerpt.start;
  const double length = excerpt.end.value_or(HUGE_VAL) - excerpt.start;
  Mp4Writer writer(sound);
  std::optional<std::int64_t> next_sample;
  std::size_t size = 0;
  while (AVPacket* packet = track.next()) {
    if (packet->pts == AV_NOPTS_VALUE) return std::nullopt;
    const double time = to_seconds(packet->pts, track.stream()) - origin;
    if (!next_sample) {
      if (time < -kPrimingSeconds) continue;
      // Browsers differ on sound that starts late.
      if (time > kCopyTolerance) return std::nullopt;
      next_sample = std::llround(std::min(time, 0.) * rate);
    }
    size += packet->size;
    const bool is_in_time =
        std::abs(time - static_cast<double>(*next_sample) / rate) <= kCopyTolerance;
    if (!is_in_time || size > kLargestCopiedSound) return std::nullopt;
    if (time >= length) return Sound{"audio/mp4", writer.finish()};
    writer.write(*packet, *next_sample, frame);
    *next_sample += frame;
  }
  if (next_sample.value_or(0) <= 0 || track.failed() || track.joined_file()) return std::nullopt;
  return Sound{"audio/mp4", writer.finish()};
}

}  // namespace

std::optional<Sound> copy_sound(ByteStream& bytes, const Excerpt& excerpt) {
  strip_leading_tags(bytes);
  const Container* container = identify(bytes);
  if (container != nullptr && container->library == Library::Mpg123) {
    const std::optional run = unbroken_mp3(bytes);
    if (!run) return std::nullopt;
    check_track(excerpt.track, 1);
    const bool is_whole =
        excerpt.start == 0 && excerpt.end.value_or(HUGE_VAL) + kLengthTolerance >= run->seconds;
    if (is_whole && std::cmp_greater(run->end, kLargestCopiedSound)) return std::nullopt;
    if (is_whole && run->is_regular) return Sound{"audio/mpeg", bytes.peek(0, run->end)};
    bytes.end_at(run->end);
  } else if (container != nullptr) {
    if (container->library != Library::Ffmpeg || container->name == "ogg") return std::nullopt;
    if (container->name == "mov" && find_joined_mp4(bytes)) return std::nullopt;
  }
  try {
    return copy_into_mp4(bytes, excerpt);
  } catch (const std::runtime_error&) {
    // Such as a missing FFmpeg. What is wrong with the file itself is met again while encoding.
    return std::nullopt;
  }
}

}  // namespace chordcl::audio
