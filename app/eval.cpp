#include <fmt/core.h>

#include <algorithm>

#include "app/commands.hpp"
#include "app/console.hpp"
#include "app/files.hpp"
#include "app/formats/json.hpp"
#include "app/lab_file.hpp"

namespace chordcl::app {
namespace {

namespace fs = std::filesystem;

/// Rises when a field changes its meaning or goes.
constexpr int kScoresVersion = 1;

struct LabPair {
  fs::path reference;
  fs::path estimate;
};

std::vector<LabPair> find_pairs(const fs::path& reference, const fs::path& estimate) {
  if (!fs::is_directory(reference)) {
    return {{reference, fs::is_directory(estimate) ? estimate / reference.filename() : estimate}};
  }
  if (!fs::is_directory(estimate)) throw FileError(estimate, "not a folder, as the reference is");
  std::vector<LabPair> pairs;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(reference)) {
    const fs::path& path = entry.path();
    if (path.filename().string().starts_with("._")) continue;
    if (path.extension() == ".lab" || path.extension() == ".LAB") {
      pairs.push_back(
          {path, (estimate / path.lexically_relative(reference)).replace_extension("lab")});
    }
  }
  if (pairs.empty()) throw FileError(reference, "the folder holds no .lab files");
  std::ranges::sort(pairs, {}, &LabPair::reference);
  return pairs;
}

formats::Json scores_json(const music::Scores& scores) {
  formats::Json json;
  for (std::size_t index = 0; index < scores.tallies.size(); ++index) {
    const std::optional percent = scores.tallies[index].percent();
    json[std::string(music::kMetricNames[index])] =
        percent ? formats::Json(formats::rounded(*percent, 4)) : formats::Json();
  }
  return json;
}

std::string scores_table(const music::Scores& scores) {
  std::string table;
  for (std::size_t index = 0; index < scores.tallies.size(); ++index) {
    const std::optional percent = scores.tallies[index].percent();
    table += fmt::format("{:<13}{:>7}\n", music::kMetricNames[index],
                         percent ? fmt::format("{:.2f}", *percent) : "-");
  }
  return table;
}

}  // namespace

int run(const EvalCommand& command) {
  music::Scores total;
  formats::Json files = formats::Json::array();
  bool failed = false;
  for (const auto& [reference, estimate] : find_pairs(command.reference, command.estimate)) {
    try {
      const std::vector truth = read_lab(reference);
      const music::Scores scores = music::compare(truth, read_lab(estimate));
      total += scores;
      files.push_back({{"file", reference.string()}});
      files.back().update(scores_json(scores));
    } catch (const FileError& error) {
      print_message(error.what());
      failed = true;
    }
  }
  // A score for some of the files would pass for a score of all.
  if (failed) return EXIT_FAILURE;

  formats::Json json{{"format_version", kScoresVersion}};
  json.update(scores_json(total));
  json["files"] = std::move(files);
  print_result(command.json ? formats::dump(json, 2) + "\n" : scores_table(total));
  return EXIT_SUCCESS;
}

}  // namespace chordcl::app
