#include "audio/ffmpeg.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include <stdexcept>

namespace chordcl::audio {

const Ffmpeg& Ffmpeg::get() {
  static const Ffmpeg functions;
  return functions;
}

Ffmpeg::Ffmpeg() { av_log_set_level(AV_LOG_QUIET); }

void* Ffmpeg::load() {
  // Only the version whose headers we were built with has the same structures.
  const std::string name = fmt::format("libavformat.so.{}", LIBAVFORMAT_VERSION_MAJOR);
  void* library = dlopen(name.c_str(), RTLD_LAZY | RTLD_LOCAL);
  if (library == nullptr) {
    throw std::runtime_error(fmt::format("this format needs FFmpeg: install libavformat{} ({})",
                                         LIBAVFORMAT_VERSION_MAJOR, dlerror()));
  }
  return library;
}

void* Ffmpeg::find(const char* name) const {
  void* function = dlsym(library_, name);
  if (function == nullptr) throw std::runtime_error(fmt::format("FFmpeg has no {}", name));
  return function;
}

}  // namespace chordcl::audio
