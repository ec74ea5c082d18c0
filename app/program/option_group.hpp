#pragma once

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <charconv>

#include "chordcl/errors.hpp"
#include "chordcl/text.hpp"

namespace chordcl::app {

/// Declares options under one heading of one command. Values are parsed here and not by CLI11,
/// so that a wrong one is answered with what is expected.
class OptionGroup {
 public:
  OptionGroup(CLI::App& app, std::string heading) : app_(app), heading_(std::move(heading)) {}

  CLI::Option* flag(const std::string& names, bool& target, const std::string& help) {
    return app_.add_flag(names, target, help)->group(heading_);
  }

  /// `store` throws `std::invalid_argument` with what it expects.
  CLI::Option* value(const std::string& names, const std::string& kind, const std::string& help,
                     const std::function<void(const std::string&)>& store) {
    const auto store_all = [=](const CLI::results_t& texts) {
      for (const std::string& text : texts) {
        try {
          store(text);
        } catch (const std::invalid_argument& expected) {
          throw UsageError(fmt::format("{} takes {}, not \"{}\"", names.substr(names.find(',') + 1),
                                       expected.what(), text));
        }
      }
      return true;
    };
    return app_.add_option(names, store_all, help)->type_name(kind)->group(heading_)->take_all();
  }

  template <typename Target>
  CLI::Option* text(const std::string& names, const std::string& kind, Target& target,
                    const std::string& help) {
    return value(names, kind, help, [&target](const std::string& text) {
      if (text.empty()) throw std::invalid_argument("a name");
      if constexpr (requires { target.emplace_back(text); }) {
        target.emplace_back(text);
      } else {
        target = text;
      }
    });
  }

  template <typename Target, typename Number>
  CLI::Option* number(const std::string& names, const std::string& kind, Target& target,
                      Number lowest, Number highest, const std::string& help) {
    return value(names, kind, help, [=, &target](const std::string& text) {
      target = parse_number(text, lowest, highest);
    });
  }

  template <typename Target>
  CLI::Option* time(const std::string& names, Target& target, const std::string& help) {
    return value(names, "TIME", help, [&target](const std::string& text) {
      const std::optional seconds = parse_time(text);
      if (!seconds) throw std::invalid_argument("seconds, or a time such as 1:30");
      target = *seconds;
    });
  }

  /// `words` are in the order of the enumeration.
  template <typename Enumeration, typename Target>
  CLI::Option* choice(const std::string& names, const std::vector<std::string_view>& words,
                      Target& target, const std::string& help) {
    return value(names, fmt::format("{}", fmt::join(words, "|")), help,
                 [words, &target](const std::string& text) {
                   target = static_cast<Enumeration>(index_of(text, words));
                 });
  }

  template <typename Number>
  static Number parse_number(std::string_view text, Number lowest, Number highest) {
    if (text.starts_with('+')) text.remove_prefix(1);
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || end != text.data() + text.size() ||
        !(number >= lowest && number <= highest)) {
      throw std::invalid_argument(fmt::format(
          "a {}number from {} to {}", std::is_integral_v<Number> ? "whole " : "", lowest, highest));
    }
    return number;
  }

  static std::size_t index_of(std::string_view text, const std::vector<std::string_view>& words) {
    const auto found = std::ranges::find(words, text);
    if (found == words.end()) {
      throw std::invalid_argument(fmt::format("one of {}", fmt::join(words, ", ")));
    }
    return found - words.begin();
  }

 private:
  CLI::App& app_;
  std::string heading_;
};

}  // namespace chordcl::app
