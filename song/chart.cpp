#include "chordcl/chart.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "song/chart_lines.hpp"
#include "song/chart_repeats.hpp"

namespace chordcl {
namespace {

/// Written sections that a later one may refer to: more than a song has.
constexpr std::size_t kReferable = 24;

/// A letter alone would be taken for a chord.
std::string short_title(const Heading& heading) {
  return heading.name.empty() && !heading.label.empty() ? "Part " + heading.label : heading.name;
}

/// Lets the written bars of `source` stand for the first `count` bars of `returning` too.
void play_again(ChartSection& source, const Heading& returning, std::size_t count) {
  const std::size_t first = source.heading.first_bar;
  for (ChartLine& line : source.lines) {
    for (ChartBar& bar : line.bars) {
      for (std::size_t pass = 0; pass < bar.played.size() && bar.played[pass] < first + count;
           ++pass) {
        bar.played.push_back(returning.first_bar + bar.played[pass] - first);
      }
    }
  }
}

/// Names an earlier section in place of writing `section`, where that is as clear and shorter.
void refer_back(ChartSection& section, std::span<ChartSection> earlier,
                const song::LineBreaker& breaker) {
  const auto contents = [&](const Heading& heading) {
    return breaker.contents().subspan(heading.first_bar, heading.end_bar - heading.first_bar);
  };
  const Heading& heading = section.heading;
  const std::span own = contents(heading);
  ChartSection* source = nullptr;
  std::size_t shared = 0;
  for (ChartSection& other : earlier.last(std::min(earlier.size(), kReferable))) {
    if (!other.reference.empty()) continue;
    const std::span theirs = contents(other.heading);
    const std::size_t same = std::ranges::mismatch(own, theirs).in1 - own.begin();
    const bool is_whole = same == own.size() && same == theirs.size();
    // Nobody looks for a part of the verse in the intro, and one line is quicker read than found.
    if (other.heading.label != heading.label && (!is_whole || section.lines.size() == 1)) continue;
    if (same > shared || (is_whole && contents(source->heading).size() != same)) {
      source = &other;
      shared = same;
    }
  }
  if (source == nullptr || 2 * shared < own.size()) return;
  const bool is_whole = shared == contents(source->heading).size();
  // An ending begins with a pair of bars, as phrases do.
  if (!is_whole && shared < own.size()) shared -= shared % 2;
  std::vector<ChartLine> ending = breaker.lines(heading.first_bar + shared, heading.end_bar);
  const std::size_t sentence = is_whole ? 0 : 1;
  if (ending.size() > 2 || std::max(ending.size(), sentence) >= section.lines.size()) return;

  section.reference = "as " + source->heading.title +
                      (is_whole ? "" : fmt::format(" for {} bars", shared)) +
                      (ending.empty() ? "" : ", then");
  section.lines = std::move(ending);
  play_again(*source, heading, shared);
}

}  // namespace

std::vector<Heading> song::headings_of(const Sheet& sheet) {
  const std::vector<BarRange> ranges = section_ranges(sheet);
  std::vector<Heading> headings;
  std::map<std::string, int> totals;
  std::optional<music::Key> key = sheet.key;
  for (const auto& [first, end, section] : ranges) {
    Heading& heading = headings.emplace_back();
    heading.first_bar = first;
    heading.end_bar = end;
    if (section != nullptr && ranges.size() > 1) {
      heading.name = section->name;
      heading.label = section->label;
      ++totals[short_title(heading)];
    }
    const music::Bar& bar = sheet.bars[first];
    if (const auto own = music::key_at(sheet.keys, bar.middle()); own != key) heading.new_key = own;
    key = music::key_at(sheet.keys, sheet.bars[end - 1].middle());
    const auto& rhythm = sheet.song.rhythm;
    if (rhythm && rhythm->pulses.size() > 1 &&
        (first == 0 || sheet.bars[first - 1].pulse != bar.pulse)) {
      heading.new_pulse = rhythm->pulses[bar.pulse];
    }
  }
  std::map<std::string, int> counts;
  for (Heading& heading : headings) {
    heading.title = short_title(heading);
    if (heading.title.empty() || totals[heading.title] == 1) continue;
    heading.title += (heading.name.empty() ? "" : " ") + std::to_string(++counts[heading.title]);
  }
  return headings;
}

std::vector<ChartSection> chart_of(const Sheet& sheet, Folding folding) {
  const song::LineBreaker breaker(sheet, folding != Folding::None);
  std::vector<ChartSection> chart;
  for (const Heading& heading : song::headings_of(sheet)) {
    ChartSection section{heading, "", breaker.lines(heading.first_bar, heading.end_bar)};
    if (folding == Folding::All && !sheet.options.unfold && !heading.title.empty()) {
      refer_back(section, chart, breaker);
    }
    chart.push_back(std::move(section));
  }
  return chart;
}

std::vector<std::string> order_of_sections(const Sheet& sheet) {
  const std::vector<Heading> headings = song::headings_of(sheet);
  std::vector<std::string> order;
  for (auto first = headings.begin(); first != headings.end();) {
    const std::string title = short_title(*first);
    const auto last = std::find_if(first, headings.end(),
                                   [&](const Heading& next) { return short_title(next) != title; });
    if (!title.empty()) {
      order.push_back(last - first > 1 ? fmt::format("{} x{}", title, last - first) : title);
    }
    first = last;
  }
  return order;
}

}  // namespace chordcl
