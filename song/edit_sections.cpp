#include <algorithm>
#include <utility>

#include "chordcl/edits.hpp"
#include "chordcl/sheet.hpp"

namespace chordcl::edit {
namespace {

using Sections = std::vector<music::Section>;

/// The index of the section at `time`. A song without sections becomes one section.
std::size_t section_at(Song& song, const std::vector<music::Bar>& bars, double time) {
  if (!song.rhythm) throw UsageError("the song has no bars");
  const double middle = bars[place_at(bars, time).bar].middle();
  Sections& sections = song.sections;
  if (sections.empty()) sections.push_back({bars.front().start(), bars.back().end(), "A"});
  return std::ranges::upper_bound(sections.begin() + 1, sections.end(), middle, {},
                                  &music::Section::start) -
         sections.begin() - 1;
}

/// The first of A to Z, A2 to Z2 and so on that no section has.
std::string unused_label(const Sections& sections) {
  for (int i = 0;; ++i) {
    std::string label(1, static_cast<char>('A' + i % 26));
    if (i >= 26) label += std::to_string(i / 26 + 1);
    if (std::ranges::find(sections, label, &music::Section::label) == sections.end()) return label;
  }
}

}  // namespace

Song split_section(Song song, double time, Scope scope) {
  const std::vector<music::Bar> bars = arrange(song).bars;
  const std::size_t at = section_at(song, bars, time);
  const music::Section chosen = song.sections[at];
  const auto offset = place_at(bars, time).bar - place_at(bars, chosen.start).bar;
  if (offset == 0) throw UsageError("a section starts at this bar already");

  const std::string label = unused_label(song.sections);
  for (const music::Section& section : std::exchange(song.sections, {})) {
    const std::size_t bar = place_at(bars, section.start).bar + offset;
    const bool is_meant = scope == Scope::Here ? section == chosen : section.label == chosen.label;
    song.sections.push_back(section);
    if (is_meant && bar < bars.size() && bars[bar].middle() < section.end) {
      song.sections.back().end = bars[bar].start();
      song.sections.back().edited = true;
      song.sections.push_back(
          {.start = bars[bar].start(), .end = section.end, .label = label, .edited = true});
    }
  }
  return song;
}

Song join_section(Song song, double time, Scope scope) {
  const std::size_t at = section_at(song, arrange(song).bars, time);
  if (at == 0) throw UsageError("no section comes before this one");
  const Sections old = std::exchange(song.sections, {});
  bool joined = false;
  for (std::size_t i = 0; i < old.size(); ++i) {
    // In a run of like sections, they join in pairs.
    const bool repeats = scope == Scope::AllRepeats && i > 0 && i + 1 != at && !joined &&
                         old[i].label == old[at].label && old[i - 1].label == old[at - 1].label;
    joined = i == at || repeats;
    if (joined) {
      song.sections.back().end = old[i].end;
      song.sections.back().edited = true;
    } else {
      song.sections.push_back(old[i]);
    }
  }
  return song;
}

Song rename_section(Song song, double time, const std::string& name, Scope scope) {
  const std::size_t at = section_at(song, arrange(song).bars, time);
  Sections& sections = song.sections;
  const music::Section chosen = sections[at];
  std::string label = chosen.label;
  if (const auto namesake = std::ranges::find(sections, name, &music::Section::name);
      !name.empty() && name != chosen.name && namesake != sections.end()) {
    label = namesake->label;
  }
  for (music::Section& section : sections) {
    const bool repeats = section.label == chosen.label && section.name == chosen.name;
    if (scope == Scope::Here ? section == chosen : repeats) {
      section.label = label;
      section.name = name;
      section.edited = true;
    }
  }
  return song;
}

}  // namespace chordcl::edit
