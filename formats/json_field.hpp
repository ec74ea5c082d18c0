#pragma once

#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "formats/json.hpp"

namespace chordcl::formats {

/// A place in a JSON document, which may be missing. What it lacks is a `FormatError` that names
/// it, as in "chords[3].start must be a number". The document must outlive it.
class Field {
 public:
  explicit Field(const Json& json, std::string name = "") : json_(&json), name_(std::move(name)) {}

  /// False if it is missing or null.
  explicit operator bool() const { return !json_->is_null(); }
  [[nodiscard]] bool has(const char* member) const { return json_->contains(member); }
  Field operator[](const char* member) const;
  /// None if it is missing.
  [[nodiscard]] std::vector<Field> items() const;

  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::string text_or(const char* usual) const { return *this ? text() : usual; }
  [[nodiscard]] bool flag_or(bool usual) const;
  [[nodiscard]] int choice_or(std::span<const std::string_view> words, int usual) const;
  [[nodiscard]] double number(double lowest, double highest) const;
  [[nodiscard]] std::optional<double> optional_number(double lowest, double highest) const;
  [[nodiscard]] int integer(int lowest, int highest) const;
  /// Seconds, up to the longest recording.
  [[nodiscard]] double time() const;
  [[nodiscard]] std::optional<double> optional_time() const;

  /// `parse` throws `std::invalid_argument`.
  template <typename Parse>
  auto parsed(Parse parse) const {
    try {
      return parse(text());
    } catch (const std::invalid_argument& cause) {
      refuse("is " + dump(*json_) + ": " + cause.what());
    }
  }

  [[noreturn]] void refuse(const std::string& cause) const;

 private:
  const Json* json_;
  std::string name_;
};

}  // namespace chordcl::formats
