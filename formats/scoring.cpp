#include "chordcl/scoring.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "chordcl/files.hpp"
#include "formats/json.hpp"
#include "formats/lab_file.hpp"

namespace chordcl {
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

formats::Json score_fields(const music::Scores& scores) {
  formats::Json json;
  for (std::size_t index = 0; index < scores.tallies.size(); ++index) {
    const std::optional percent = scores.tallies[index].percent();
    json[std::string(music::kMetricNames[index])] =
        percent ? formats::Json(rounded(*percent, 4)) : formats::Json();
  }
  return json;
}

}  // namespace

std::string scores_table(const ScoreReport& report) {
  const music::Scores& scores = report.total;
  std::string table;
  for (std::size_t index = 0; index < scores.tallies.size(); ++index) {
    const std::optional percent = scores.tallies[index].percent();
    table += fmt::format("{:<13}{:>7}\n", music::kMetricNames[index],
                         percent ? fmt::format("{:.2f}", *percent) : "-");
  }
  return table;
}

ScoreReport score_files(const fs::path& reference, const fs::path& estimate) {
  ScoreReport report;
  for (const LabPair& pair : find_pairs(reference, estimate)) {
    try {
      const std::vector truth = formats::read_lab(pair.reference);
      report.files.push_back(
          {pair.reference, music::compare(truth, formats::read_lab(pair.estimate))});
      report.total += report.files.back().scores;
    } catch (const FileError& error) {
      report.failures.emplace_back(error.what());
    }
  }
  return report;
}

std::string scores_json(const ScoreReport& report) {
  formats::Json json{{"format_version", kScoresVersion}};
  json.update(score_fields(report.total));
  formats::Json& files = json["files"] = formats::Json::array();
  for (const auto& [reference, scores] : report.files) {
    files.push_back({{"file", reference.string()}});
    files.back().update(score_fields(scores));
  }
  return formats::dump(json, 2) + "\n";
}

}  // namespace chordcl
