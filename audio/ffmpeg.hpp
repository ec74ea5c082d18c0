#pragma once

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
}

#include <functional>
#include <memory>

#include "system/shared_library.hpp"

namespace chordcl::audio {

/// FFmpeg's functions, found at run time. Linking its hundred libraries would double the time that
/// a WAV file takes.
class Ffmpeg {
  system::SharedLibrary library_;

 public:
  /// Loads the libraries on first use. Throws if they are not installed.
  static const Ffmpeg& get();

  CHORDCL_IMPORT(library_, av_dict_free);
  CHORDCL_IMPORT(library_, av_dict_get);
  CHORDCL_IMPORT(library_, av_dict_set);
  CHORDCL_IMPORT(library_, av_find_best_stream);
  CHORDCL_IMPORT(library_, av_frame_alloc);
  CHORDCL_IMPORT(library_, av_frame_free);
  CHORDCL_IMPORT(library_, av_free);
  CHORDCL_IMPORT(library_, av_get_packed_sample_fmt);
  CHORDCL_IMPORT(library_, av_log_set_level);
  CHORDCL_IMPORT(library_, av_malloc);
  CHORDCL_IMPORT(library_, av_packet_alloc);
  CHORDCL_IMPORT(library_, av_packet_free);
  CHORDCL_IMPORT(library_, av_packet_unref);
  CHORDCL_IMPORT(library_, av_read_frame);
  CHORDCL_IMPORT(library_, av_write_frame);
  CHORDCL_IMPORT(library_, av_write_trailer);
  CHORDCL_IMPORT(library_, avcodec_alloc_context3);
  CHORDCL_IMPORT(library_, avcodec_find_decoder);
  CHORDCL_IMPORT(library_, avcodec_free_context);
  CHORDCL_IMPORT(library_, avcodec_get_name);
  CHORDCL_IMPORT(library_, avcodec_open2);
  CHORDCL_IMPORT(library_, avcodec_parameters_copy);
  CHORDCL_IMPORT(library_, avcodec_parameters_to_context);
  CHORDCL_IMPORT(library_, avcodec_receive_frame);
  CHORDCL_IMPORT(library_, avcodec_send_packet);
  CHORDCL_IMPORT(library_, avformat_alloc_context);
  CHORDCL_IMPORT(library_, avformat_alloc_output_context2);
  CHORDCL_IMPORT(library_, avformat_close_input);
  CHORDCL_IMPORT(library_, avformat_find_stream_info);
  CHORDCL_IMPORT(library_, avformat_free_context);
  CHORDCL_IMPORT(library_, avformat_new_stream);
  CHORDCL_IMPORT(library_, avformat_open_input);
  CHORDCL_IMPORT(library_, avformat_write_header);
  CHORDCL_IMPORT(library_, avio_alloc_context);
  CHORDCL_IMPORT(library_, avio_close_dyn_buf);
  CHORDCL_IMPORT(library_, avio_context_free);
  CHORDCL_IMPORT(library_, avio_get_dyn_buf);
  CHORDCL_IMPORT(library_, avio_open_dyn_buf);
  CHORDCL_IMPORT(library_, avio_seek);

 private:
  explicit Ffmpeg(bool is_shared_with_host);
};

template <typename Object>
using Owned = std::unique_ptr<Object, std::function<void(Object*)>>;

template <typename Object>
Owned<Object> own(Object* object, void (*release)(Object**)) {
  if (object == nullptr) throw std::bad_alloc();
  return {object, [release](Object* owned) { release(&owned); }};
}

inline double to_seconds(std::int64_t ticks, const AVStream& stream) {
  return static_cast<double>(ticks) * av_q2d(stream.time_base);
}

/// Of a frame, or of a codec's parameters.
int channel_count(const auto& sound) {
#if LIBAVUTIL_VERSION_INT >= AV_VERSION_INT(57, 28, 100)
  return sound.ch_layout.nb_channels;
#else
  return sound.channels;
#endif
}

}  // namespace chordcl::audio
