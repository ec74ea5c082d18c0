#include "song/chart_lines.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <tuple>

#include "chordcl/music/naming.hpp"

namespace chordcl::song {
namespace {

constexpr std::size_t kLineBars = kBarsPerLine;
constexpr std::size_t kLongestRepeat = 16;
/// Costs are in lines. Signs take some reading, and so does a line that is out of step.
constexpr double kRepeatCost = 0.3;
constexpr double kEndingCost = 0.45;
constexpr double kShortLineCost = 0.2;
constexpr double kOddPlaceCost = 0.6;

double line_count(std::size_t bars) { return std::ceil(static_cast<double>(bars) / kBarsPerLine); }

}  // namespace

LineBreaker::LineBreaker(const Sheet& sheet, bool repeats)
    : sheet_(sheet), repeats_(repeats && sheet.song.rhythm && !sheet.options.unfold) {
  std::map<std::string, int> known;
  for (const music::Bar& bar : sheet.bars) {
    const auto key = keys_.emplace_back(music::key_at(sheet.keys, bar.middle()));
    std::string content = music::metre_name(bar.metre);
    for (const music::BarChord& placed : bar.chords) {
      content += ' ' + sheet.name(sheet.chords[placed.index].chord, bar.middle()) + ' ';
      content += std::to_string(placed.beats);
    }
    // A numeral means another chord in another key.
    if (key && sheet.options.display.notation != music::Notation::Letters) {
      content += music::key_label(*key);
    }
    contents_.push_back(known.try_emplace(content, known.size()).first->second);
  }
}

std::vector<LineBreaker::Block> LineBreaker::cheapest_blocks(std::size_t first,
                                                             std::size_t end) const {
  const std::size_t count = end - first;
  std::vector<double> cost(count + 1, 0);
  std::vector<Block> chosen(count);
  // For each length, how many bars from here on come again that much later.
  std::array<std::size_t, kLongestRepeat + 1> again{};
  std::size_t in_key = 0;
  for (std::size_t at = count; at-- > 0;) {
    const std::size_t bar = first + at;
    in_key = bar + 1 < end && keys_[bar] == keys_[bar + 1] ? in_key + 1 : 1;
    cost[at] = HUGE_VAL;
    const auto offer = [&](const Block& block, double lines) {
      const std::size_t bars = block.length * block.passes;
      if (bars > in_key) return;
      const bool is_last = bars == in_key;
      lines += cost[at + bars] + (is_last || (at + bars) % 2 == 0 ? 0 : kOddPlaceCost);
      if (lines < cost[at]) std::tie(cost[at], chosen[at]) = std::pair(lines, block);
    };
    for (std::size_t length = std::min(kLineBars, in_key); length > 0; --length) {
      offer({length}, length == kLineBars || length == in_key ? 1 : 1 + kShortLineCost);
    }
    for (std::size_t length = 1; repeats_ && length <= kLongestRepeat; ++length) {
      const bool same = bar + length < end && contents_[bar] == contents_[bar + length];
      again[length] = same ? again[length] + 1 : 0;
      const std::size_t passes = std::min(again[length] / length + 1, in_key / length);
      const double lines = line_count(length) + kRepeatCost;
      // Fewer passes may leave the rest in step.
      for (std::size_t fewer = 0; fewer < kLineBars && fewer + 2 <= passes; ++fewer) {
        offer({length, passes - fewer}, lines);
      }
      const std::size_t ending = length - again[length] % length;
      if (length >= kLineBars && 2 * ending <= length && ending <= kLineBars) {
        offer({length, again[length] / length + 2, ending}, lines + 1 + kEndingCost);
      }
    }
  }
  std::vector<Block> blocks;
  for (std::size_t at = 0; at < count; at += chosen[at].length * chosen[at].passes) {
    blocks.push_back(chosen[at]);
  }
  return blocks;
}

ChartBar LineBreaker::written(std::size_t bar) const {
  ChartBar result{{bar}, sheet_.bar_number(bar)};
  if (!sheet_.song.rhythm) return result;
  const auto is_odd = [&](std::size_t index) {
    return sheet_.written_beats(index) != music::beats_per_bar(sheet_.bars[index].metre);
  };
  if (is_odd(bar) || (bar > 0 && is_odd(bar - 1))) {
    result.signature = music::time_signature(sheet_.bars[bar].metre, sheet_.written_beats(bar));
  }
  return result;
}

void LineBreaker::write(const Block& block, std::size_t first,
                        std::vector<ChartLine>& lines) const {
  const auto [length, passes, ending] = block;
  const auto mark_ending = [](ChartBar& bar, std::size_t from, std::size_t to, bool begins) {
    bar.first_pass = static_cast<int>(from);
    bar.last_pass = static_cast<int>(to);
    if (!begins) return;
    bar.ending = std::to_string(from) + (to > from ? "-" + std::to_string(to) : "") + ".";
  };
  for (std::size_t at = 0; at < length; ++at) {
    if (at % kLineBars == 0) lines.emplace_back();
    ChartBar& bar = lines.back().bars.emplace_back(written(first + at));
    const bool in_ending = at + ending >= length;
    for (std::size_t pass = 1; pass + (in_ending ? 1 : 0) < passes; ++pass) {
      bar.played.push_back(first + pass * length + at);
    }
    bar.opens_repeat = passes > 1 && at == 0;
    if (passes > 1 && at + 1 == length) bar.repeats = static_cast<int>(passes);
    if (in_ending) mark_ending(bar, 1, passes - 1, at + ending == length);
  }
  if (ending == 0) return;
  ChartLine& line = lines.emplace_back();
  line.indent = static_cast<int>(std::min((length - ending) % kLineBars, kLineBars - ending));
  for (std::size_t at = 0; at < ending; ++at) {
    ChartBar& bar = line.bars.emplace_back(written(first + passes * length - ending + at));
    mark_ending(bar, passes, passes, at == 0);
  }
}

std::vector<ChartLine> LineBreaker::lines(std::size_t first, std::size_t end) const {
  std::vector<ChartLine> lines;
  std::size_t bar = first;
  if (first == 0 && end > 0 && sheet_.is_pickup(0)) write({1}, bar++, lines);
  for (const Block& block : cheapest_blocks(bar, end)) {
    const std::size_t line = lines.size();
    write(block, bar, lines);
    if (bar > first && keys_[bar] != keys_[bar - 1]) lines[line].new_key = keys_[bar];
    bar += block.length * block.passes;
  }
  return lines;
}

}  // namespace chordcl::song
