// The three functions that the worker calls. It writes a request's bytes and then its JSON into the
// room, asks, and reads the answer: a line of JSON, then any bytes.

#include <map>
#include <new>

#include "web/binding/requests.hpp"

namespace chordcl::web {
namespace {

std::string room;
std::string reply;

Answer answer_to(std::string_view bytes, std::string_view text) {
  static const std::map<std::string, Answer (*)(const Request&)> kHandlers{
      {"read", read_song},       {"show", show_song},          {"capo", find_capo},
      {"formats", list_formats}, {"export", export_song},      {"book", export_book},
      {"place", describe_place}, {"edit", edit_song},          {"begin", begin_recording},
      {"push", push_recording},  {"finish", finish_recording}, {"beginListening", begin_listening},
      {"listen", listen}};
  try {
    const Json values = Json::parse(text);
    return kHandlers.at(values.at("ask"))({values, bytes});
  } catch (const std::bad_alloc&) {
    return {{{"error", "the browser has too little memory for this"}}};
  } catch (const std::exception& error) {
    return {{{"error", error.what()}}};
  }
}

}  // namespace

extern "C" {

char* chordcl_room(std::size_t size) {
  room.resize(size);
  return room.data();
}

/// Returns the answer's size.
std::size_t chordcl_ask(std::size_t byte_count) {
  const std::string_view request = room;
  const Answer answer = answer_to(request.substr(0, byte_count), request.substr(byte_count));
  reply = answer.values.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n' + answer.bytes;
  return reply.size();
}

const char* chordcl_answer() { return reply.data(); }
}

}  // namespace chordcl::web
