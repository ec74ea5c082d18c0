#include "dsp/clfft.hpp"

#include <clFFT.h>

#include <locale>
#include <mutex>
#include <string>

#include "opencl/drivers.hpp"

namespace chordcl::dsp {
namespace {

using opencl::check;

/// clFFT's state is global: it is set up for the first plan, and torn down after the last.
class Plan {
 public:
  Plan(opencl::Queue& queue, std::size_t batch) {
    const std::lock_guard lock(mutex());
    if (users() == 0) {
      clfftSetupData setup{};
      check(clfftInitSetupData(&setup), "clfftInitSetupData");
      check(clfftSetup(&setup), "clfftSetup");
    }
    const std::size_t length = kFftSize;
    check(clfftCreateDefaultPlan(&handle_, queue.context().handle()(), CLFFT_1D, &length),
          "clfftCreateDefaultPlan");
    check(clfftSetLayout(handle_, CLFFT_REAL, CLFFT_HERMITIAN_INTERLEAVED), "clfftSetLayout");
    check(clfftSetResultLocation(handle_, CLFFT_OUTOFPLACE), "clfftSetResultLocation");
    check(clfftSetPlanDistance(handle_, kFftSize, kFftBins + 1), "clfftSetPlanDistance");
    check(clfftSetPlanBatchSize(handle_, batch), "clfftSetPlanBatchSize");
    const opencl::Cache cache = opencl::Cache::of_user();
    const std::string key = queue.context().devices().front().identity() + "clFFT " +
                            std::to_string(clfftVersionMinor) + ", rows " + std::to_string(batch);
    const bool cached = cache.load_files(key, opencl::clfft_folder());
    // clFFT writes the numbers in its kernels' source by the global locale.
    const std::locale previous = std::locale::global(std::locale::classic());
    cl_command_queue raw_queue = queue.handle()();
    const int code = clfftBakePlan(handle_, 1, &raw_queue, nullptr, nullptr);
    std::locale::global(previous);
    check(code, "clfftBakePlan");
    if (!cached) cache.store_files(key, opencl::clfft_folder());
    ++users();
  }
  Plan(const Plan&) = delete;
  Plan& operator=(const Plan&) = delete;
  ~Plan() {
    const std::lock_guard lock(mutex());
    clfftDestroyPlan(&handle_);
    if (--users() == 0) clfftTeardown();
  }

  opencl::Event run(opencl::Queue& queue, const Buffer<float>& from,
                    const Buffer<float>& to) const {
    // Plans of one size share a kernel, and so its arguments.
    const std::lock_guard lock(mutex());
    cl_command_queue raw_queue = queue.handle()();
    cl_mem input = from.handle()();
    cl_mem output = to.handle()();
    cl::Event event;
    check(clfftEnqueueTransform(handle_, CLFFT_FORWARD, 1, &raw_queue, 0, nullptr, &event(), &input,
                                &output, nullptr),
          "clfftEnqueueTransform");
    return {queue.context(), event};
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

  clfftPlanHandle handle_ = 0;
};

class ClFft final : public Fft {
 public:
  explicit ClFft(Lane& lane)
      : lane_(lane),
        window_(lane.loaded.context, lane.loaded.model["window"]),
        cuts_(lane.loaded.context, lane.capacity * kFftSize),
        spectra_(lane.loaded.context, lane.capacity * (kFftSize + 2)),
        cut_windows_(lane.loaded.program, "cut_windows"),
        take_magnitudes_(lane.loaded.program, "take_magnitudes"),
        plan_(lane.queue, lane.capacity) {
    // A plan has one size, so it also transforms the rows that a short block leaves unwritten.
    lane.queue.write(std::vector<float>(cuts_.size()), cuts_).wait();
  }

  void run(const Frames& frames, Band band, const Buffer<Place>& places,
           const Buffer<float>& signal, const Buffer<float>& magnitudes) override {
    opencl::Queue& queue = lane_.queue;
    const Cost nothing{kFftCost.stage};
    lane_.record(nothing, 0,
                 queue.launch(cut_windows_, frames.count, band, places, signal, window_, cuts_));
    lane_.record(kFftCost, frames.count, plan_.run(queue, cuts_, spectra_));
    lane_.record(nothing, 0,
                 queue.launch(take_magnitudes_, frames.count, frames, spectra_, magnitudes));
  }

 private:
  Lane& lane_;
  Buffer<float> window_;
  Buffer<float> cuts_;
  Buffer<float> spectra_;
  opencl::Kernel<Band, Buffer<Place>, Buffer<float>, Buffer<float>, Buffer<float>> cut_windows_;
  opencl::Kernel<Frames, Buffer<float>, Buffer<float>> take_magnitudes_;
  Plan plan_;
};

}  // namespace

std::unique_ptr<Fft> make_clfft(Lane& lane) { return std::make_unique<ClFft>(lane); }

}  // namespace chordcl::dsp
