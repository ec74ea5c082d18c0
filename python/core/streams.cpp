#include <cmath>
#include <numeric>

#include "chordcl/feed.hpp"
#include "chordcl/live.hpp"
#include "chordcl/music/naming.hpp"
#include "chordcl/stream.hpp"
#include "python/core/samples.hpp"

namespace chordcl::python {
namespace {

void push_samples(SongStream& stream, const Samples& samples) {
  each_block(samples, [&](std::span<const float> block) { stream.push(block); });
}

Song analyse_samples(const Samples& samples, double sample_rate, const Options& options) {
  SongStream stream(sample_rate, static_cast<int>(samples.shape(1)), options.analysis,
                    options.device);
  push_samples(stream, samples);
  return stream.finish();
}

nb::list final_chords(SongStream& stream) {
  const std::vector chords = [&] {
    const nb::gil_scoped_release released;
    return stream.take();
  }();
  nb::list rows;
  for (const music::TimedChord& timed : chords) {
    rows.append(nb::make_tuple(timed.start, timed.end, music::harte_label(timed.chord),
                               music::chord_name(timed.chord), timed.confidence,
                               timed.triad_confidence));
  }
  return rows;
}

/// Each change, as `live::json_line` writes it. The channels are averaged.
std::vector<std::string> changes_in(live::Listener& listener, const Samples& samples) {
  const std::size_t channels = samples.shape(1);
  std::vector<float> mono;
  std::vector<std::string> changes;
  each_block(samples, [&](std::span<const float> block) {
    mono.clear();
    for (auto frame = block.begin(); frame != block.end(); frame += channels) {
      const float mean = std::accumulate(frame, frame + channels, 0.F) / channels;
      // As in a file, damage is silence.
      mono.push_back(std::abs(mean) <= 1e5F ? mean : 0);
    }
    listener.push(mono, [&](const live::Status& status) { changes.push_back(json_line(status)); });
  });
  return changes;
}

void make_listener(live::Listener* self, double sample_rate, const Options& options) {
  const live::Settings settings{.vocabulary = options.analysis.vocabulary,
                                .tuning_hz = options.analysis.tuning_hz,
                                .transcribe = true};
  new (self) live::Listener(sample_rate, settings, options.device);
}

/// The samples as bytes, and whether they are the last.
nb::tuple arrived(live::Feed& feed) {
  const live::Block block = [&] {
    const nb::gil_scoped_release released;
    return feed.take();
  }();
  return nb::make_tuple(nb::bytes(block.samples.data(), block.samples.size_bytes()), block.is_last);
}

live::Feed* opened_feed(const std::string& input, std::optional<int> channel,
                        const std::optional<std::filesystem::path>& file) {
  if (channel) check_range("channel", *channel, 1, 1024);
  return live::open_feed({input, channel, file.value_or("")}).release();
}

}  // namespace

void bind_streams(nb::module_& module) {
  module.def("analyse_samples", analyse_samples, WithoutGil());
  nb::class_<SongStream>(module, "Stream")
      .def(
          "__init__",
          [](SongStream* self, double sample_rate, int channels, const Options& options) {
            new (self) SongStream(sample_rate, channels, options.analysis, options.device);
          },
          WithoutGil())
      .def("push", push_samples, WithoutGil())
      .def("take", final_chords)
      .def("finish", &SongStream::finish, WithoutGil());
  nb::class_<live::Listener>(module, "Listener")
      .def("__init__", make_listener, WithoutGil())
      .def("push", changes_in, WithoutGil())
      .def("now", [](live::Listener& listener) { return json_line(listener.status()); })
      .def("song", &live::Listener::song, WithoutGil());
  nb::class_<live::Feed>(module, "Feed")
      .def("rate", &live::Feed::rate)
      .def("start", &live::Feed::start, WithoutGil())
      .def("take", arrived)
      .def("overruns", &live::Feed::overruns)
      .def("warnings", [](const live::Feed& feed) { return message_list(feed.warnings()); });
  module.def("open_feed", opened_feed, "input"_a, "channel"_a.none(), "file"_a.none(),
             nb::rv_policy::take_ownership, WithoutGil());
}

}  // namespace chordcl::python
