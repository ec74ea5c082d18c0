#pragma once

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
}

namespace chordcl::audio {

/// FFmpeg's functions, found at run time. Linking its hundred libraries would double the time that
/// a WAV file takes.
class Ffmpeg {
  void* library_ = load();

 public:
  /// Loads the libraries on first use. Throws if they are not installed.
  static const Ffmpeg& get();

#define CHORDCL_IMPORT(name) \
  decltype(&::name) name = reinterpret_cast<decltype(&::name)>(find(#name))
  CHORDCL_IMPORT(av_dict_free);
  CHORDCL_IMPORT(av_dict_set);
  CHORDCL_IMPORT(av_find_best_stream);
  CHORDCL_IMPORT(av_frame_alloc);
  CHORDCL_IMPORT(av_frame_free);
  CHORDCL_IMPORT(av_free);
  CHORDCL_IMPORT(av_get_packed_sample_fmt);
  CHORDCL_IMPORT(av_log_set_level);
  CHORDCL_IMPORT(av_malloc);
  CHORDCL_IMPORT(av_packet_alloc);
  CHORDCL_IMPORT(av_packet_free);
  CHORDCL_IMPORT(av_packet_unref);
  CHORDCL_IMPORT(av_read_frame);
  CHORDCL_IMPORT(avcodec_alloc_context3);
  CHORDCL_IMPORT(avcodec_free_context);
  CHORDCL_IMPORT(avcodec_open2);
  CHORDCL_IMPORT(avcodec_parameters_to_context);
  CHORDCL_IMPORT(avcodec_receive_frame);
  CHORDCL_IMPORT(avcodec_send_packet);
  CHORDCL_IMPORT(avformat_alloc_context);
  CHORDCL_IMPORT(avformat_close_input);
  CHORDCL_IMPORT(avformat_find_stream_info);
  CHORDCL_IMPORT(avformat_open_input);
  CHORDCL_IMPORT(avio_alloc_context);
  CHORDCL_IMPORT(avio_context_free);
#undef CHORDCL_IMPORT

 private:
  Ffmpeg();
  static void* load();
  [[nodiscard]] void* find(const char* name) const;
};

}  // namespace chordcl::audio
