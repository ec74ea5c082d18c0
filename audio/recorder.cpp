#include "chordcl/recorder.hpp"

#include <sndfile.h>

#include <array>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "audio/container.hpp"
#include "chordcl/errors.hpp"

namespace chordcl::live {
namespace {

// RF64 is written as plain WAV until it passes 4 GB.
constexpr std::array<std::pair<const char*, int>, 4> kRecordingFormats{{
    {".wav", SF_FORMAT_RF64 | SF_FORMAT_PCM_24},
    {".flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_24},
    {".aiff", SF_FORMAT_AIFF | SF_FORMAT_PCM_24},
    {".ogg", SF_FORMAT_OGG | SF_FORMAT_VORBIS},
}};

int container_of(const std::filesystem::path& path) {
  for (const auto& [extension, format] : kRecordingFormats) {
    if (audio::lower_extension(path) == extension) return format;
  }
  throw FileError(path, "a recording must end in .wav, .flac, .aiff or .ogg");
}

}  // namespace

void Recorder::check_name(const std::filesystem::path& path) { container_of(path); }

Recorder::Recorder(std::filesystem::path path, double rate)
    : path_(std::move(path)), file_(nullptr, sf_close) {
  SF_INFO info{};
  info.samplerate = static_cast<int>(std::lround(rate));
  info.channels = 1;
  info.format = container_of(path_);
  file_.reset(sf_open(path_.c_str(), SFM_WRITE, &info));
  if (!file_) fail(sf_strerror(nullptr));
  for (const int setting :
       {SFC_RF64_AUTO_DOWNGRADE, SFC_SET_CLIPPING, SFC_SET_UPDATE_HEADER_AUTO}) {
    sf_command(file_.get(), setting, nullptr, SF_TRUE);
  }
}

void Recorder::write(std::span<const float> samples) {
  if (sf_write_float(file_.get(), samples.data(), std::ssize(samples)) != std::ssize(samples)) {
    fail(sf_strerror(file_.get()));
  }
}

void Recorder::close() {
  if (const int error = sf_close(file_.release()); error != 0) fail(sf_error_number(error));
}

void Recorder::fail(const char* reason) const {
  throw FileError(path_, std::string("cannot record: ") + reason);
}

}  // namespace chordcl::live
