#pragma once

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
}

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
  CHORDCL_IMPORT(library_, avcodec_alloc_context3);
  CHORDCL_IMPORT(library_, avcodec_free_context);
  CHORDCL_IMPORT(library_, avcodec_open2);
  CHORDCL_IMPORT(library_, avcodec_parameters_to_context);
  CHORDCL_IMPORT(library_, avcodec_receive_frame);
  CHORDCL_IMPORT(library_, avcodec_send_packet);
  CHORDCL_IMPORT(library_, avformat_alloc_context);
  CHORDCL_IMPORT(library_, avformat_close_input);
  CHORDCL_IMPORT(library_, avformat_find_stream_info);
  CHORDCL_IMPORT(library_, avformat_open_input);
  CHORDCL_IMPORT(library_, avio_alloc_context);
  CHORDCL_IMPORT(library_, avio_context_free);

 private:
  Ffmpeg();
};

}  // namespace chordcl::audio
