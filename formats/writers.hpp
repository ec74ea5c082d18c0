#pragma once

#include <span>
#include <string>

#include "chordcl/sheet.hpp"

/// The functions behind the table of format.cpp. Each returns a whole file.
namespace chordcl::formats {

// tables.cpp
std::string write_list(const Sheet& sheet);
std::string write_lab(const Sheet& sheet);
std::string write_csv(const Sheet& sheet);
std::string write_audacity(const Sheet& sheet);
std::string write_beats(const Sheet& sheet);
std::string write_sections(const Sheet& sheet);
std::string write_key(const Sheet& sheet);

// chroma.cpp
std::string write_chroma_csv(const Sheet& sheet);
std::string write_chroma_npy(const Sheet& sheet);

// Each in the file of its name.
std::string write_chart(const Sheet& sheet);
std::string write_chart_book(std::span<const Sheet> sheets, std::string_view title);
std::string write_chordpro_book(std::span<const Sheet> sheets, std::string_view title);
std::string write_chordpro(const Sheet& sheet);
std::string write_html(const Sheet& sheet);
std::string write_jams(const Sheet& sheet);
std::string write_json(const Sheet& sheet);
std::string write_midi(const Sheet& sheet);
std::string write_musicxml(const Sheet& sheet);

}  // namespace chordcl::formats
