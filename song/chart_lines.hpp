#pragma once

#include <span>
#include <vector>

#include "chordcl/chart.hpp"

namespace chordcl::song {

/// Lays runs of a sheet's bars into lines, with repeats where they save some.
class LineBreaker {
 public:
  /// `sheet` must outlive this.
  LineBreaker(const Sheet& sheet, bool repeats);

  /// The bars from `first` to before `end`.
  [[nodiscard]] std::vector<ChartLine> lines(std::size_t first, std::size_t end) const;

  /// A number for each bar, which is equal for bars that are written alike.
  [[nodiscard]] std::span<const int> contents() const { return contents_; }

 private:
  /// `passes` times `length` bars. With an `ending`, the last pass differs in so many last bars.
  struct Block {
    std::size_t length = 0;
    std::size_t passes = 1;
    std::size_t ending = 0;
  };

  [[nodiscard]] std::vector<Block> cheapest_blocks(std::size_t first, std::size_t end) const;
  [[nodiscard]] ChartBar written(std::size_t bar) const;
  void write(const Block& block, std::size_t first, std::vector<ChartLine>& lines) const;

  const Sheet& sheet_;
  bool repeats_;
  std::vector<int> contents_;
  std::vector<std::optional<music::Key>> keys_;
};

/// The heading of each of `section_ranges`.
std::vector<Heading> headings_of(const Sheet& sheet);

}  // namespace chordcl::song
