#include "audio/mp3_encoder.hpp"

#include <fmt/core.h>
#include <lame/lame.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <stdexcept>
#include <utility>

#include "system/cores.hpp"

namespace chordcl::audio {
namespace {

constexpr std::int64_t kPieceFrames = 256;
/// Frames at either end of a piece that only let the encoder's filters settle.
constexpr std::int64_t kSettlingFrames = 3;
/// LAME's 576 samples and every decoder's 529.
constexpr std::int64_t kCodecDelay = 1105;

int mp3_frame_samples(const Mp3Quality& quality) { return quality.rate >= 32000 ? 1152 : 576; }

int checked_lame(int result) {
  if (result < 0) {
    throw std::runtime_error(fmt::format("the MP3 encoder failed with code {}", result));
  }
  return result;
}

/// The `frames` frames that follow the settling ones.
std::string encode_piece(const Mp3Quality& quality, const std::vector<float>& stereo, double rate,
                         std::int64_t frames) {
  const std::unique_ptr<lame_global_flags, int (*)(lame_global_flags*)> owner(lame_init(),
                                                                              lame_close);
  lame_global_flags* lame = owner.get();
  if (lame == nullptr) throw std::bad_alloc();
  lame_set_bWriteVbrTag(lame, 0);
  // A frame must not keep its bits in those before it, which may be another piece's.
  lame_set_disable_reservoir(lame, 1);
  lame_set_in_samplerate(lame, static_cast<int>(std::lround(rate)));
  lame_set_out_samplerate(lame, quality.rate);
  lame_set_brate(lame, quality.kilobits);
  lame_set_mode(lame, quality.is_stereo ? JOINT_STEREO : MONO);
  lame_set_quality(lame, 7);  // LAME's "fast"
  checked_lame(lame_init_params(lame));

  const int frame_bytes = mp3_frame_samples(quality) * quality.kilobits * 125 / quality.rate;
  std::vector<unsigned char> bytes((frames + 4 * kSettlingFrames) * (frame_bytes + 1));
  int size = checked_lame(lame_encode_buffer_interleaved_ieee_float(
      lame, stereo.data(), std::ssize(stereo) / 2, bytes.data(), std::ssize(bytes)));
  size += checked_lame(lame_encode_flush(lame, bytes.data() + size, std::ssize(bytes) - size));

  const auto after = [&](int offset, std::int64_t count) {
    // One bit of the header says whether a frame has a byte more.
    for (; count > 0 && offset + 2 < size; --count) {
      offset += frame_bytes + (bytes[offset + 2] >> 1 & 1);
    }
    return std::min(offset, size);
  };
  const int first = after(0, kSettlingFrames);
  return {bytes.begin() + first, bytes.begin() + after(first, frames)};
}

}  // namespace

void Mp3Encoder::push(std::span<const float> stereo, double rate) {
  if (rate != rate_) {
    start_last_pieces();
    held_since_ = held_until();
    held_.clear();
    rate_ = rate;
  }
  held_.insert(held_.end(), stereo.begin(), stereo.end());
  while (held_until() >= input_time(next_frame_ + kPieceFrames + kSettlingFrames)) {
    start_piece(kPieceFrames);
  }
}

std::string Mp3Encoder::finish() {
  start_last_pieces();
  keep_at_most(0);
  return std::move(bytes_);
}

double Mp3Encoder::held_until() const {
  return held_since_ + static_cast<double>(held_.size()) / 2 / rate_;
}

/// Of the sound that an encoder must start with if its output is to play from `frame` on.
double Mp3Encoder::input_time(std::int64_t frame) const {
  return static_cast<double>(frame * mp3_frame_samples(quality_) + kCodecDelay) / quality_.rate;
}

void Mp3Encoder::start_piece(std::int64_t frames) {
  const auto place = [this](std::int64_t frame) -> std::int64_t {
    return 2 * std::llround((input_time(frame) - held_since_) * rate_);
  };
  const auto held_place = [this](std::int64_t at) {
    return std::clamp<std::int64_t>(at, 0, std::ssize(held_));
  };
  const std::int64_t first = place(next_frame_ - kSettlingFrames);
  next_frame_ += frames;
  const std::int64_t end = place(next_frame_ + kSettlingFrames);
  // Silence lies before and after what is held.
  std::vector<float> input(end - first);
  std::copy(held_.begin() + held_place(first), held_.begin() + held_place(end),
            input.begin() + std::clamp<std::int64_t>(-first, 0, end - first));

  const std::int64_t used = held_place(place(next_frame_ - kSettlingFrames));
  held_.erase(held_.begin(), held_.begin() + used);
  held_since_ += static_cast<double>(used) / 2 / rate_;

  // One more than the cores, so that none idles while the oldest is awaited.
  keep_at_most(system::usable_cores());
  pieces_.push_back(
      std::async(std::launch::async, encode_piece, quality_, std::move(input), rate_, frames));
}

void Mp3Encoder::start_last_pieces() {
  const double frames = std::ceil(held_until() * quality_.rate / mp3_frame_samples(quality_));
  if (const std::int64_t left = std::llround(frames) - next_frame_; left > 0) start_piece(left);
}

void Mp3Encoder::keep_at_most(std::size_t running) {
  for (; pieces_.size() > running; pieces_.pop_front()) bytes_ += pieces_.front().get();
}

}  // namespace chordcl::audio
