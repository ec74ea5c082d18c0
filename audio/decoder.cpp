#include "audio/decoder.hpp"

#include <stdexcept>

#include "audio/container.hpp"

namespace chordcl::audio {

std::unique_ptr<Decoder> open_decoder(ByteStream& bytes) {
  if (bytes.peek(0, 1).empty()) throw std::runtime_error("the file is empty");
  const Container container = identify(bytes);
  if (container == Container::MpegAudio) return open_with_mpg123(bytes);
  if (container == Container::Flac) return open_with_libflac(bytes);
  // libsndfile opens Ogg, MP3 and FLAC too, but stops early on joined and damaged files.
  if (container == Container::Wave || container == Container::Caf) {
    if (auto decoder = open_with_sndfile(bytes)) return decoder;
    bytes.seek(0, SEEK_SET);
  }
  if (container == Container::Mp4 || container == Container::Caf) bytes.make_seekable();
  return open_with_ffmpeg(bytes);
}

}  // namespace chordcl::audio
