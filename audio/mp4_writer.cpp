#include "audio/mp4_writer.hpp"

#include <stdexcept>

namespace chordcl::audio {
namespace {

void check_written(int status) {
  if (status < 0) throw std::runtime_error("FFmpeg cannot put this sound into an MP4 file");
}

}  // namespace

Mp4Writer::Mp4Writer(const AVCodecParameters& sound) {
  AVFormatContext* file = nullptr;
  check_written(av_.avformat_alloc_output_context2(&file, nullptr, "mp4", nullptr));
  file_ = {file, [](AVFormatContext* written) {
             std::uint8_t* bytes = nullptr;
             Ffmpeg::get().avio_close_dyn_buf(written->pb, &bytes);
             Ffmpeg::get().av_free(bytes);
             Ffmpeg::get().avformat_free_context(written);
           }};
  check_written(av_.avio_open_dyn_buf(&file->pb));
  file->flags |= AVFMT_FLAG_BITEXACT;
  AVStream* stream = av_.avformat_new_stream(file, nullptr);
  if (stream == nullptr) throw std::bad_alloc();
  check_written(av_.avcodec_parameters_copy(stream->codecpar, &sound));
  stream->codecpar->codec_tag = 0;
  stream->time_base = {1, sound.sample_rate};
  // Otherwise FFmpeg refuses MP3 below 16 kHz.
  file->strict_std_compliance = FF_COMPLIANCE_UNOFFICIAL;
  // The writer goes back once, to fill in a size.
  file->pb->seekable = AVIO_SEEKABLE_NORMAL;
  check_written(av_.avformat_write_header(file, nullptr));
}

void Mp4Writer::write(AVPacket& packet, std::int64_t start, int length) {
  packet.stream_index = 0;
  packet.pts = packet.dts = start;
  packet.duration = length;
  packet.flags = AV_PKT_FLAG_KEY;
  check_written(av_.av_write_frame(file_.get(), &packet));
}

std::string Mp4Writer::finish() {
  check_written(av_.av_write_trailer(file_.get()));
  std::uint8_t* bytes = nullptr;
  const int size = av_.avio_get_dyn_buf(file_->pb, &bytes);
  return {reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(size)};
}

}  // namespace chordcl::audio
