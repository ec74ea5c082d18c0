#include "dsp/opencl/clfft.hpp"

#include <clFFT.h>

#include <locale>
#include <mutex>
#include <string>

#include "opencl/backend.hpp"
#include "opencl/drivers.hpp"
#include "system/shared_library.hpp"

namespace chordcl::dsp {
namespace {

using opencl::check;

struct ClFftLibrary {
  system::SharedLibrary library{"libclFFT.so.2", "clfft=1 needs the package libclfft2"};
  CHORDCL_IMPORT(library, clfftSetup);
  CHORDCL_IMPORT(library, clfftTeardown);
  CHORDCL_IMPORT(library, clfftCreateDefaultPlan);
  CHORDCL_IMPORT(library, clfftSetLayout);
  CHORDCL_IMPORT(library, clfftSetResultLocation);
  CHORDCL_IMPORT(library, clfftSetPlanDistance);
  CHORDCL_IMPORT(library, clfftSetPlanBatchSize);
  CHORDCL_IMPORT(library, clfftBakePlan);
  CHORDCL_IMPORT(library, clfftDestroyPlan);
  CHORDCL_IMPORT(library, clfftEnqueueTransform);
};

ClFftLibrary load_clfft() try { return {}; } catch (const std::runtime_error& error) {
  throw DeviceError(error.what());
}

/// clFFT's state is global: it is set up for the first plan, and torn down after the last.
class Plan {
 public:
  Plan(opencl::Queue& queue, std::size_t batch) {
    const std::lock_guard lock(mutex());
    if (users() == 0) {
      clfftSetupData setup{};
      check(clfftInitSetupData(&setup), "clfftInitSetupData");
      check(clfft_.clfftSetup(&setup), "clfftSetup");
    }
    const std::size_t length = kFftSize;
    check(clfft_.clfftCreateDefaultPlan(&handle_, queue.context().handle()(), CLFFT_1D, &length),
          "clfftCreateDefaultPlan");
    check(clfft_.clfftSetLayout(handle_, CLFFT_REAL, CLFFT_HERMITIAN_INTERLEAVED),
          "clfftSetLayout");
    check(clfft_.clfftSetResultLocation(handle_, CLFFT_OUTOFPLACE), "clfftSetResultLocation");
    check(clfft_.clfftSetPlanDistance(handle_, kFftSize, kFftBins + 1), "clfftSetPlanDistance");
    check(clfft_.clfftSetPlanBatchSize(handle_, batch), "clfftSetPlanBatchSize");
    const std::filesystem::path folder = opencl::clfft_folder();
    const opencl::Cache cache = folder.empty() ? opencl::Cache() : opencl::Cache::of_user();
    const std::string key = queue.context().devices().front().identity() + "clFFT " +
                            std::to_string(clfftVersionMinor) + ", rows " + std::to_string(batch);
    const bool cached = cache.load_files(key, folder);
    // clFFT writes the numbers in its kernels' source by the global locale.
    const std::locale previous = std::locale::global(std::locale::classic());
    cl_command_queue raw_queue = queue.handle()();
    const int code = clfft_.clfftBakePlan(handle_, 1, &raw_queue, nullptr, nullptr);
    std::locale::global(previous);
    check(code, "clfftBakePlan");
    if (!cached) cache.store_files(key, folder);
    ++users();
  }
  Plan(const Plan&) = delete;
  Plan& operator=(const Plan&) = delete;
  ~Plan() {
    const std::lock_guard lock(mutex());
    clfft_.clfftDestroyPlan(&handle_);
    if (--users() == 0) clfft_.clfftTeardown();
  }

  device::Event run(opencl::Queue& queue, const Buffer<float>& from,
                    const Buffer<float>& to) const {
    // Plans of one size share a kernel, and so its arguments.
    const std::lock_guard lock(mutex());
    cl_command_queue raw_queue = queue.handle()();
    cl_mem input = opencl::native(*from.memory()).handle()();
    cl_mem output = opencl::native(*to.memory()).handle()();
    cl::Event event;
    check(clfft_.clfftEnqueueTransform(handle_, CLFFT_FORWARD, 1, &raw_queue, 0, nullptr, &event(),
                                       &input, &output, nullptr),
          "clfftEnqueueTransform");
    return opencl::as_event({queue.context(), event});
  }

 private:
  static std::mutex& mutex() {
    static std::mutex instance;
    return instance;
  }
  static int& users() {
    static int count = 0;
    return count;
  }

  const ClFftLibrary clfft_ = load_clfft();
  clfftPlanHandle handle_ = 0;
};

class ClFft final : public Fft {
 public:
  explicit ClFft(Tape& tape)
      : tape_(tape),
        window_(tape.device, tape.loaded.model["window"]),
        cuts_(tape.device, tape.capacity * kFftSize),
        spectra_(tape.device, tape.capacity * (kFftSize + 2)),
        cut_windows_(tape.device, "cut_windows"),
        take_magnitudes_(tape.device, "take_magnitudes"),
        plan_(opencl::native(*tape.queue), tape.capacity) {
    // A plan has one size, so it also transforms the rows that a short block leaves unwritten.
    cuts_.write(*tape.queue, std::vector<float>(cuts_.size()))->wait();
  }

  void run(const Frames& frames, Band band, const Buffer<Place>& places,
           const Buffer<float>& signal, const Buffer<float>& magnitudes) override {
    device::Queue& queue = *tape_.queue;
    const Cost nothing{kFftCost.stage};
    tape_.record(nothing, 0,
                 cut_windows_.launch(queue, frames.count, band, places, signal, window_, cuts_));
    tape_.record(kFftCost, frames.count, plan_.run(opencl::native(queue), cuts_, spectra_));
    tape_.record(nothing, 0,
                 take_magnitudes_.launch(queue, frames.count, frames, spectra_, magnitudes));
  }

 private:
  Tape& tape_;
  Buffer<float> window_;
  Buffer<float> cuts_;
  Buffer<float> spectra_;
  device::Kernel<Band, Buffer<Place>, Buffer<float>, Buffer<float>, Buffer<float>> cut_windows_;
  device::Kernel<Frames, Buffer<float>, Buffer<float>> take_magnitudes_;
  Plan plan_;
};

}  // namespace

std::unique_ptr<Fft> make_clfft(Tape& tape) { return std::make_unique<ClFft>(tape); }

}  // namespace chordcl::dsp
