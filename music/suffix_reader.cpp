#include <algorithm>
#include <bitset>
#include <stdexcept>

#include "music/suffix.hpp"
#include "music/symbol_text.hpp"

namespace chordcl::music {
namespace {

bool starts_with_digit(std::string_view text) {
  return !text.empty() && text.front() >= '0' && text.front() <= '9';
}

/// Words may come in any order ("7sus4b9", "7b9sus"), so they are gathered and then put together.
class SuffixReader {
 public:
  explicit SuffixReader(std::string_view text) : text_(text), length_(text.size()) {}

  Degrees read(std::string_view& rest) {
    while (take_punctuation() || take_change() || take_kind() || take_number()) {
    }
    if (bracketed_) throw std::invalid_argument("expected a closing bracket");
    rest = text_;
    return degrees();
  }

 private:
  [[nodiscard]] bool at_start() const { return text_.size() == length_; }

  bool take_punctuation() {
    if (take(text_, {bracketed_ ? ")" : "("})) {
      bracketed_ = !bracketed_;
      return true;
    }
    if (bracketed_) return take(text_, {",", " ", "/", "."});
    if (at_start()) return text_.starts_with(" (") && take(text_, {" "});
    // The dot of "dim." and of "maj.7".
    const bool abbreviates = *(text_.data() - 1) >= 'a' && take(text_, {"."});
    return abbreviates || take(text_, {" "}) || (slash_joins() && take(text_, {"/"}));
  }

  /// "6/9", "m/maj7" and "m7/b5" are one chord each. In "m7/5" the number is the bass, as in Harte.
  [[nodiscard]] bool slash_joins() const {
    std::string_view rest = text_;
    if (!take(rest, {"/"})) return false;
    if (take(rest, {"maj", "Maj", "M", "^", "add", "sus", "+", "-", "5+", "5-"})) return true;
    const std::optional degree = take_degree(rest);
    if (!degree) return false;
    if (degree->number >= 9) return true;
    const bool numbered = top_ > 0 || suspended_ || given_.has({6});
    return numbered && !degrees().has(*degree) && degree->number > 3 &&
           !(degree->number == 7 && (top_ > 0 || degree->alter != 0));
  }

  /// A seventh is minor unless it is called otherwise.
  Degree take_added_degree() {
    take(text_, {" ", "."});
    const bool major = take(text_, {"maj", "Maj", "M", "^"}) || text_.starts_with("♮");
    const int sign = take(text_, {"+"}) ? 1 : take(text_, {"-"}) ? -1 : 0;
    Degree degree = expect_degree(text_);
    degree.alter += sign;
    if (degree.number == 7 && degree.alter >= 0) degree.alter = major || degree.alter > 0 ? 0 : -1;
    return degree;
  }

  bool take_change() {
    if (take(text_, {"add", "Add", "ADD"})) {
      given_.add(take_added_degree());
    } else if (take(text_, {"no", "No", "omit"}) || (bracketed_ && take(text_, {"*"}))) {
      omitted_.set(take(text_, {" root", "root"}) ? 1 : take_added_degree().number);
      take(text_, {"rd", "th"});
    } else if (take(text_, {"sus", "Sus", "SUS"})) {
      take(text_, {" ", "."});
      const bool both = take(text_, {"24", "42", "2/4", "4/2"});
      const bool second = both || take(text_, {"2", "(2)"});
      if (second) given_.add({2});
      if (both || take(text_, {"4"}) || !given_.has({2})) given_.add({4});
      suspended_ = true;
    } else if (take(text_, {"alt", "Alt", "ALT"})) {
      take(text_, {"."});
      for (const Degree degree : Degrees("b5,#5,b9,#9").list()) alter(degree);
      top_ = std::max(top_, 7);
    } else {
      return false;
    }
    return true;
  }

  bool take_kind() {
    // "madd9" is m and add9.
    const bool is_m = text_.starts_with("madd") || text_.starts_with("maug") ||
                      text_.starts_with("Madd") || text_.starts_with("malt");
    const bool triangle = take(text_, {"^", "t"});
    if (triangle || take(text_, {"maj", "Maj", "MAJ", "j"}) ||
        (!is_m && take(text_, {"ma", "Ma", "MA"})) ||
        (!text_.starts_with("Mi") && !text_.starts_with("MI") && take(text_, {"M"}))) {
      return read_major(triangle);
    }
    const bool unnumbered = top_ == 0 && !given_.has({6}) && !bracketed_;
    if (!minor_ && !major_seventh_ &&
        (take(text_, {"min", "Min", "MIN", "mi", "Mi", "MI", "m"}) ||
         (at_start() && text_ != "-5" && take(text_, {"-"})))) {
      minor_ = true;
    } else if (take(text_, {"dim", "Dim", "DIM", "o"})) {
      // "7dim5" lowers only the fifth.
      if (!take(text_, {"5"}) || unnumbered) minor_ = true;
      diminished_ = unnumbered;
      fifth_ = -1;
    } else if (at_start() && text_.starts_with('0')) {
      throw std::invalid_argument("programs disagree on what 0 means: write dim, dim7 or m7b5");
    } else if (take(text_, {"hdim", "h"})) {
      minor_ = true;
      fifth_ = -1;
      implies_seventh_ = true;
    } else if (take(text_, {"aug5", "aug", "Aug", "AUG", "+5"}) ||
               (text_.starts_with('+') && (unnumbered || !starts_with_digit(text_.substr(1))) &&
                take(text_, {"+"}))) {
      fifth_ = 1;
    } else if (at_start() && take(text_, {"dom"})) {
      implies_seventh_ = true;
    } else {
      return false;
    }
    return true;
  }

  bool read_major(bool triangle) {
    if (top_ > 0 && take(text_, {"7"})) {
      // That of "m9(maj7)" is the seventh; that of "dim7(maj7)" stands beside another.
      major_seventh_ |= top_ > 7 && !diminished_;
      given_.add({7});
      return true;
    }
    major_seventh_ = true;
    implies_seventh_ |= triangle || minor_;
    // The number of "m(maj9)" is no mere addition, despite its bracket.
    if (bracketed_ && top_ == 0 && starts_with_digit(text_)) top_ = expect_degree(text_).number;
    return true;
  }

  bool take_number() {
    const bool first = at_start();
    const bool natural = text_.starts_with("♮");
    std::string_view rest = text_;
    const int sign = take(rest, {"+"}) ? 1 : take(rest, {"-"}) ? -1 : 0;
    std::optional degree = take_degree(rest);
    if (!degree) return false;
    degree->alter += sign;
    const bool tops = degree->number >= 7 && degree->number % 2 == 1 && top_ == 0 &&
                      (degree->number == 7 || !(bracketed_ || given_.has({6}) || after_slash()));
    // The sign may follow its number: "7/9-". But that of "7+" is the fifth's.
    if (!tops && degree->number != 6 && !rest.empty() && !starts_with_digit(rest.substr(1))) {
      degree->alter += take(rest, {"+"}) ? 1 : take(rest, {"-"}) ? -1 : 0;
    }
    if (degree->number == 7 && (degree->alter > 0 || natural)) {
      major_seventh_ = implies_seventh_ = true;
    } else if (degree->alter != 0) {
      alter(*degree);
    } else if (tops) {
      top_ = degree->number;
    } else if (!read_plain_number(degree->number, first && !starts_with_digit(rest))) {
      return false;
    }
    text_ = rest;
    return true;
  }

  [[nodiscard]] bool after_slash() const { return !at_start() && *(text_.data() - 1) == '/'; }

  bool read_plain_number(int number, bool first) {
    if (first && (number == 1 || number == 5)) {
      omitted_.set(3).set(5, number == 1);
      return true;
    }
    if (number == 7 || (!bracketed_ && number % 2 == 1 && number < 7) || number == 8) return false;
    suspended_ |= number == 4 && !minor_ && !(bracketed_ && top_ == 0);
    given_.add({number});
    return true;
  }

  void alter(Degree degree) {
    given_.add(degree);
    altered_.set(degree.number);
  }

  [[nodiscard]] Degrees degrees() const {
    Degrees all = "1";
    all.add({5, fifth_});
    if (!suspended_) all.add({3, minor_ ? -1 : 0});
    if (top_ > 0 || implies_seventh_) all.add({7, major_seventh_ ? 0 : diminished_ ? -2 : -1});
    for (int number = 9; number <= top_; number += 2) {
      if (number != 11 || !suspended_ || !(given_.has({4}) || top_ == 13)) all.add({number});
    }
    for (const Degree degree : all.list()) {
      const bool replaced = altered_[degree.number] && (degree.number != 5 || fifth_ == 0);
      if (omitted_[degree.number] || replaced) all.omit(degree);
    }
    all.bits |= given_.bits;
    return all;
  }

  std::string_view text_;
  std::size_t length_;
  bool bracketed_ = false;

  bool minor_ = false;
  bool diminished_ = false;
  bool suspended_ = false;
  bool major_seventh_ = false;
  bool implies_seventh_ = false;
  /// The 7, 9, 11 or 13 that brings the thirds below it along.
  int top_ = 0;
  int fifth_ = 0;
  Degrees given_;
  /// By the number of a degree.
  std::bitset<14> omitted_;
  std::bitset<14> altered_;
};

}  // namespace

Degrees take_suffix(std::string_view& text) { return SuffixReader(text).read(text); }

}  // namespace chordcl::music
