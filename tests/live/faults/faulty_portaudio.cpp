// Stands in front of PortAudio, and gives it the fault that $CHORDCL_FAULT names.

#include <dlfcn.h>
#include <portaudio.h>
#include <unistd.h>

#include <cstdlib>
#include <string_view>

namespace {

bool has_fault(std::string_view name) { return name == std::getenv("CHORDCL_FAULT"); }

template <typename Function>
Function* original(Function* /*replacement*/, const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

}  // namespace

// The program asks for PortAudio and gets this library, which is linked to the real one.
void* dlopen(const char* file, int mode) noexcept {
  if (file != nullptr && std::string_view(file).starts_with("libportaudio")) {
    file = std::getenv("LD_PRELOAD");
  }
  return original(dlopen, __func__)(file, mode);
}

const PaDeviceInfo* Pa_GetDeviceInfo(PaDeviceIndex device) {
  static PaDeviceInfo info;
  info = *original(Pa_GetDeviceInfo, __func__)(device);
  if (has_fault("absent")) info.maxInputChannels = 0;
  if (has_fault("absurd rate")) info.defaultSampleRate = 1000;
  if (has_fault("unusual rate")) info.defaultSampleRate = 37800;
  return &info;
}

PaError Pa_OpenStream(PaStream** stream, const PaStreamParameters* input,
                      const PaStreamParameters* output, double rate, unsigned long frames,
                      PaStreamFlags flags, PaStreamCallback* callback, void* user) {
  static PaStreamCallback* const receive = callback;
  PaStreamCallback* const overflowing = [](const void* in, void* out, unsigned long count,
                                           const PaStreamCallbackTimeInfo* time,
                                           PaStreamCallbackFlags status, void* self) {
    static int calls = 0;
    ++calls;
    // The first two are one overrun.
    if (calls == 3 || calls == 4 || calls == 9) status |= paInputOverflow;
    return receive(in, out, count, time, status, self);
  };
  return original(Pa_OpenStream, __func__)(stream, input, output, rate, frames, flags,
                                           has_fault("overflow") ? overflowing : callback, user);
}

PaError Pa_StartStream(PaStream* stream) {
  if (has_fault("busy")) return paDeviceUnavailable;
  while (has_fault("hung")) pause();
  return original(Pa_StartStream, __func__)(stream);
}
