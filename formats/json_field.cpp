#include "formats/json_field.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "chordcl/errors.hpp"

namespace chordcl::formats {

Field Field::operator[](const char* member) const {
  static const Json kMissing;
  if (*this && !json_->is_object()) refuse("must be an object");
  return Field(has(member) ? json_->at(member) : kMissing,
               name_.empty() ? member : name_ + "." + member);
}

std::vector<Field> Field::items() const {
  if (*this && !json_->is_array()) refuse("must be a list");
  std::vector<Field> fields;
  for (const Json& item : *json_)
    fields.emplace_back(item, fmt::format("{}[{}]", name_, fields.size()));
  return fields;
}

std::string Field::text() const {
  if (!json_->is_string()) refuse("must be text");
  return *json_;
}

bool Field::flag_or(bool usual) const {
  if (*this && !json_->is_boolean()) refuse("must be true or false");
  return *this ? json_->get<bool>() : usual;
}

int Field::choice_or(std::span<const std::string_view> words, int usual) const {
  if (!*this) return usual;
  const auto found = std::ranges::find(words, text());
  if (found == words.end()) refuse(fmt::format("must be one of {}", fmt::join(words, ", ")));
  return static_cast<int>(found - words.begin());
}

double Field::number(double lowest, double highest) const {
  if (!json_->is_number() || json_->get<double>() < lowest || json_->get<double>() > highest) {
    refuse(fmt::format("must be a number from {} to {}", lowest, highest));
  }
  return *json_;
}

std::optional<double> Field::optional_number(double lowest, double highest) const {
  return *this ? std::optional(number(lowest, highest)) : std::nullopt;
}

int Field::integer(int lowest, int highest) const {
  const double value = number(lowest, highest);
  if (value != std::floor(value)) refuse("must be a whole number");
  return static_cast<int>(value);
}

double Field::time() const {
  constexpr double kLongestHours = 100;
  // A first beat may be placed a moment before the first sample.
  const double seconds = number(-1, HUGE_VAL);
  if (seconds > kLongestHours * 3600 + 1)
    refuse(fmt::format("is over the limit of {} hours", kLongestHours));
  return seconds;
}

std::optional<double> Field::optional_time() const {
  return *this ? std::optional(time()) : std::nullopt;
}

void Field::refuse(const std::string& cause) const {
  throw FormatError((name_.empty() ? "the file" : name_) + " " + cause);
}

}  // namespace chordcl::formats
