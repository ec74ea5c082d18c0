#include "dsp/pipeline.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <limits>
#include <utility>

#include "chordcl/errors.hpp"
#include "dsp/chain.hpp"

namespace chordcl::dsp {

/// The host's memory for one block on its way up, and for what comes back. It is one piece, because
/// a GPU takes long to pin each.
struct Slot {
  Slot(device::Queue& queue, const BlockLayout& layout)
      : pinned(
            queue.pin(layout.samples() * sizeof(float) +
                      layout.frames * (sizeof(Place) + sizeof(FrameScores) + sizeof(FrameOnsets)))),
        samples(static_cast<float*>(pinned.get()), layout.samples()),
        scores(after<FrameScores>(samples), layout.frames),
        onsets(after<FrameOnsets>(scores), layout.frames),
        places(after<Place>(onsets), layout.frames) {}

  template <typename Next, typename Element>
  static Next* after(std::span<Element> before) {
    return reinterpret_cast<Next*>(before.data() + before.size());
  }

  [[nodiscard]] BlockMemory memory() const { return {samples, places}; }

  std::shared_ptr<void> pinned;
  std::span<float> samples;
  std::span<FrameScores> scores;
  std::span<FrameOnsets> onsets;
  std::span<Place> places;
  std::span<FrameScores> new_scores;
  std::span<FrameOnsets> new_onsets;
  device::Event last_transfer;
};

/// The samples are finite and capped, so only a faulty device gives anything else.
void check_finite(const Slot& slot) {
  int faults = 0;
  const auto count = [&](const auto& values) {
    for (const float value : values) faults += !std::isfinite(value);
  };
  for (const FrameScores& frame : slot.new_scores) count(frame.values());
  std::ranges::for_each(slot.new_onsets, count);
  if (faults > 0) throw DeviceError("the device gave NaN or infinity in place of scores");
}

/// Hands the frames of the tape to the clips that they belong to.
class Clips {
 public:
  void begin(std::shared_ptr<Listener> listener) { clips_.push_back({std::move(listener)}); }
  void end(std::int64_t frames) { clips_.back().end = frames; }

  void deliver(std::span<const FrameOnsets> onsets, std::span<const FrameScores> scores) {
    share_out(onsets, onsets_given_, &Listener::on_onsets);
    share_out(scores, scores_given_, &Listener::on_scores);
    for (; !clips_.empty() && clips_.front().end <= scores_given_; clips_.pop_front()) {
      clips_.front().listener->on_end();
    }
  }

 private:
  struct Clip {
    std::shared_ptr<Listener> listener;
    std::int64_t end = std::numeric_limits<std::int64_t>::max();
  };

  template <typename Row>
  void share_out(std::span<const Row> rows, std::int64_t& given,
                 void (Listener::*receive)(std::span<const Row>)) {
    for (const Clip& clip : clips_) {
      const std::int64_t count = std::min<std::int64_t>(std::ssize(rows), clip.end - given);
      if (count <= 0) continue;
      (*clip.listener.*receive)(rows.first(count));
      rows = rows.subspan(count);
      given += count;
    }
  }

  std::deque<Clip> clips_;
  std::int64_t onsets_given_ = 0;
  std::int64_t scores_given_ = 0;
};

struct Pipeline::State {
  State(std::shared_ptr<const LoadedModel> loaded, const Settings& settings)
      : model(std::move(loaded)), tape(*model, settings) {}

  void drain() {
    while (packer.frames() > chain.heard() || chain.scored() < packer.ended()) packer.send();
    collect(*in_flight);
  }

  BlockMemory send(const BlockCounts& block) {
    Slot& slot = *filling;
    if (block.frames > 0) {
      upload(slot.samples.first(block.samples), chain.samples, slot);
      upload(slot.places.first(block.frames), chain.places, slot);
    }
    slot.new_scores = slot.scores.first(chain.run(block));
    download(chain.scores, slot.new_scores, slot);
    if (chain.onsets) {
      slot.new_onsets = slot.onsets.first(block.frames);
      download(chain.onsets->strengths, slot.new_onsets, slot);
    }
    tape.queue->flush();
    std::swap(filling, in_flight);
    collect(*filling);
    return filling->memory();
  }

  template <typename Element>
  void upload(std::span<Element> from, const Buffer<Element>& to, Slot& slot) {
    slot.last_transfer = to.write(*tape.queue, from);
    tape.record({"upload", 0, sizeof(Element)}, from.size(), slot.last_transfer);
  }

  template <typename Element>
  void download(const Buffer<Element>& from, std::span<Element> to, Slot& slot) {
    if (to.empty()) return;
    slot.last_transfer = from.read(*tape.queue, to);
    tape.record({"download", 0, sizeof(Element)}, to.size(), slot.last_transfer);
  }

  void collect(Slot& slot) {
    if (const auto transfer = std::exchange(slot.last_transfer, {})) transfer->wait();
    check_finite(slot);
    clips.deliver(std::exchange(slot.new_onsets, {}), std::exchange(slot.new_scores, {}));
  }

  std::shared_ptr<const LoadedModel> model;
  Tape tape;
  Clips clips;
  Chain chain{tape};
  std::unique_ptr<Slot> filling = std::make_unique<Slot>(*tape.queue, chain.layout);
  std::unique_ptr<Slot> in_flight = std::make_unique<Slot>(*tape.queue, chain.layout);
  Packer packer{chain.layout, filling->memory(),
                [this](const BlockCounts& block) { return send(block); }};
};

Pipeline::Pipeline(std::shared_ptr<const LoadedModel> model, const Settings& settings)
    : state_(std::make_unique<State>(std::move(model), settings)) {}

Pipeline::~Pipeline() = default;

void Pipeline::begin(std::shared_ptr<Listener> listener) {
  state_->clips.begin(std::move(listener));
  state_->packer.begin();
}

void Pipeline::push(std::span<const float> samples) {
  state_->packer.push(samples);
  // The first blocks are short, so that the device has work early.
  constexpr std::int64_t kFirstBlock = 128;
  const std::int64_t sent = state_->chain.heard();
  if (state_->packer.frames() - sent >= std::max(kFirstBlock, sent)) state_->packer.send();
}

void Pipeline::end() {
  state_->packer.end();
  state_->clips.end(state_->packer.ended());
}

void Pipeline::drain() { state_->drain(); }

const Profile& Pipeline::profile() { return state_->tape.profile(); }

}  // namespace chordcl::dsp
