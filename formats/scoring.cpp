#include "chordcl/scoring.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <set>

#include "chordcl/errors.hpp"
#include "chordcl/text.hpp"
#include "formats/json.hpp"
#include "formats/scoring_kinds.hpp"

namespace chordcl {
namespace {

namespace fs = std::filesystem;
using formats::kScoredKinds;
using formats::ScoredKind;

/// Rises when a field changes its meaning or goes.
constexpr int kScoresVersion = 1;

struct ScoredPair {
  fs::path reference;
  fs::path estimate;
  const ScoredKind* kind = nullptr;
};

/// Null for another extension.
const ScoredKind* scored_kind(const fs::path& path) {
  const auto kind = std::ranges::find(kScoredKinds, lower_case(path.extension().string()),
                                      &ScoredKind::extension);
  return kind == kScoredKinds.end() ? nullptr : &*kind;
}

/// Follows links, and enters each real folder once: by its own name, if it has one here.
std::vector<fs::path> files_under(const fs::path& top) {
  std::vector<fs::path> files;
  std::set<fs::path> entered;
  for (std::deque<fs::path> folders{top}; !folders.empty();) {
    const fs::path folder = folders.front();
    folders.pop_front();
    if (!entered.insert(fs::canonical(folder)).second) continue;
    const std::set<fs::path> entries(fs::directory_iterator{folder}, fs::directory_iterator{});
    for (const fs::path& path : entries) {
      if (path.filename().string().starts_with("._")) continue;
      if (std::error_code error; !fs::is_directory(path, error)) {
        // It may have been a folder of references.
        if (error && !path.has_extension()) throw FileError(path, error.message());
        files.push_back(path);
      } else {
        folders.insert(fs::is_symlink(path) ? folders.end() : folders.begin(), path);
      }
    }
  }
  std::ranges::sort(files);
  return files;
}

ScoredPair single_pair(const fs::path& reference, const fs::path& estimate) {
  const ScoredKind* first = scored_kind(reference);
  const ScoredKind* second = scored_kind(estimate);
  // Data sets keep their sections in .lab files too.
  const auto is_telling = [](const ScoredKind* kind) {
    return kind != nullptr && kind != kScoredKinds.data();
  };
  if (is_telling(first) && is_telling(second) && first != second) {
    throw FileError(estimate, fmt::format("not a {} file, as the reference is", first->extension));
  }
  return {reference, estimate,
          is_telling(first)    ? first
          : is_telling(second) ? second
                               : kScoredKinds.data()};
}

std::vector<ScoredPair> folder_pairs(const fs::path& reference, const fs::path& estimate) {
  std::vector<ScoredPair> pairs;
  std::set<const ScoredKind*> estimated;
  for (const fs::path& path : files_under(reference)) {
    const ScoredKind* kind = scored_kind(path);
    if (kind == nullptr) continue;
    fs::path other = estimate / path.lexically_relative(reference);
    if (!fs::exists(other)) other.replace_extension(kind->extension);
    if (fs::exists(other)) estimated.insert(kind);
    pairs.push_back({path, other, kind});
  }
  if (pairs.empty())
    throw FileError(reference, "the folder holds no .lab, .beats, .key or .sections files");
  std::ranges::stable_sort(pairs, {}, &ScoredPair::kind);
  // A data set may have kinds of labels that were not asked for.
  if (estimated.empty()) estimated.insert(pairs.front().kind);
  std::erase_if(pairs, [&](const ScoredPair& pair) { return !estimated.contains(pair.kind); });
  return pairs;
}

std::vector<ScoredPair> find_pairs(const fs::path& reference, const fs::path& estimate) try {
  if (!fs::is_directory(reference)) {
    return {single_pair(reference,
                        fs::is_directory(estimate) ? estimate / reference.filename() : estimate)};
  }
  if (!fs::is_directory(estimate)) throw FileError(estimate, "not a folder, as the reference is");
  return folder_pairs(reference, estimate);
} catch (const fs::filesystem_error& error) {
  throw FileError(error.path1(), error.code().message());
}

formats::Json score_fields(const std::vector<Measure>& measures) {
  formats::Json json = formats::Json::object();
  for (const auto& [name, tally] : measures) {
    const std::optional percent = tally.percent();
    json[name] = percent ? formats::Json(rounded(*percent, 4)) : formats::Json();
  }
  return json;
}

}  // namespace

ScoreReport score_files(const fs::path& reference, const fs::path& estimate) {
  ScoreReport report;
  for (const ScoredPair& pair : find_pairs(reference, estimate)) {
    try {
      report.files.push_back({pair.reference, pair.kind->score(pair.reference, pair.estimate)});
    } catch (const FileError& error) {
      report.failures.emplace_back(error.what());
      continue;
    }
    for (const Measure& measure : report.files.back().measures) {
      const auto sum = std::ranges::find(report.total, measure.name, &Measure::name);
      if (sum == report.total.end()) {
        report.total.push_back(measure);
      } else {
        sum->tally += measure.tally;
      }
    }
  }
  return report;
}

std::string scores_table(const ScoreReport& report) {
  std::string table;
  for (const auto& [name, tally] : report.total) {
    const std::optional percent = tally.percent();
    table += fmt::format("{:<13}{:>7}\n", name, percent ? fmt::format("{:.2f}", *percent) : "-");
  }
  return table;
}

std::string scores_json(const ScoreReport& report) {
  formats::Json json{{"format_version", kScoresVersion}};
  json.update(score_fields(report.total));
  formats::Json& files = json["files"] = formats::Json::array();
  for (const auto& [reference, measures] : report.files) {
    files.push_back({{"file", reference.string()}});
    files.back().update(score_fields(measures));
  }
  return formats::dump(json, 2) + "\n";
}

}  // namespace chordcl
