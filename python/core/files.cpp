#include "chordcl/inputs.hpp"
#include "chordcl/scoring.hpp"
#include "python/core/batch_run.hpp"
#include "python/core/bindings.hpp"

namespace chordcl::python {
namespace {

using Paths = std::vector<std::filesystem::path>;

Song analyse_file(const std::filesystem::path& file, const Options& options) {
  Song result;
  SignalWatch signals;
  Engine(options.device)
      .analyse(
          {.files = std::span(&file, 1),
           .options = options.analysis,
           .on_result = [&](std::size_t, Song song) { result = std::move(song); },
           .on_error = [&](std::size_t, const std::string& cause) { throw FileError(file, cause); },
           .on_progress = [&](std::size_t, double) { signals.check(); }});
  return result;
}

nb::object next_outcome(BatchRun& run) {
  std::optional<BatchRun::Outcome> outcome;
  {
    const nb::gil_scoped_release released;
    SignalWatch signals;
    while (!(outcome = run.next(std::chrono::milliseconds(50)))) signals.check();
  }
  if (auto* song = std::get_if<Song>(&*outcome)) return nb::cast(std::move(*song));
  return message_text(std::get<std::string>(*outcome));
}

nb::tuple find_recordings(const Paths& places) {
  const Inputs inputs = [&] {
    const nb::gil_scoped_release released;
    return find_inputs(places, std::nullopt);
  }();
  nb::list files;
  for (const Input& input : inputs.files) files.append(input.path);
  return nb::make_tuple(files, message_list(inputs.failures));
}

std::string score(const std::filesystem::path& reference, const std::filesystem::path& estimate) {
  const ScoreReport report = score_files(reference, estimate);
  // A score for some of the files would pass for a score of all.
  if (!report.failures.empty()) throw Error(report.failures.front());
  return scores_json(report);
}

}  // namespace

void bind_files(nb::module_& module) {
  module.def("analyse_file", analyse_file, WithoutGil());
  module.def("find_recordings", find_recordings);
  module.def("score", score, WithoutGil());
  nb::class_<BatchRun>(module, "BatchRun")
      .def(
          "__init__",
          [](BatchRun* self, Paths files, const Options& options, std::optional<int> jobs) {
            if (jobs) check_range("jobs", *jobs, 1, 1024);
            new (self)
                BatchRun(std::move(files), options.analysis, options.device, jobs.value_or(0));
          },
          "files"_a, "options"_a, "jobs"_a.none())
      .def("next", next_outcome)
      .def("stop", &BatchRun::stop, WithoutGil());
}

}  // namespace chordcl::python
