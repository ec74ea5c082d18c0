#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

#include "chordcl/page.hpp"

/// What the browser app asks of the library. A song travels as its saved JSON, in a string.
namespace chordcl::web {

using Json = nlohmann::json;

struct Request {
  const Json& values;
  /// A file or samples, if the request has any.
  std::string_view bytes;

  const Json& operator[](const char* name) const { return values.at(name); }
};

struct Answer {
  Json values = Json::object();
  std::string bytes = {};
};

// songs.cpp
Song song_in(const Json& values);
Answer saved(Song song);
Answer shown(Song given, const Json& settings);
music::Display display_in(const Json& settings);
Instrument instrument_in(const Json& settings);

Answer read_song(const Request& request);
Answer show_song(const Request& request);
Answer find_capo(const Request& request);
Answer list_formats(const Request& request);
Answer export_song(const Request& request);
Answer export_book(const Request& request);

// editing.cpp
Answer describe_place(const Request& request);
Answer edit_song(const Request& request);

// hearing.cpp
Answer begin_recording(const Request& request);
Answer push_recording(const Request& request);
Answer finish_recording(const Request& request);
Answer begin_listening(const Request& request);
Answer listen(const Request& request);

}  // namespace chordcl::web
