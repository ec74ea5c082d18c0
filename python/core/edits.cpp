#include "chordcl/edits.hpp"

#include "chordcl/corrections.hpp"
#include "chordcl/music/naming.hpp"
#include "python/core/bindings.hpp"

namespace chordcl::python {
namespace {

edit::Scope scope_of(bool repeats) { return repeats ? edit::Scope::AllRepeats : edit::Scope::Here; }

void bind_chord_edits(nb::module_& module) {
  module.def("set_chord", [](const Song& song, double time, const std::string& name, bool repeats) {
    const music::Chord chord = music::parse_chord(name, music::key_at(song.keys, time));
    return edit::set_chord(song, time, chord, scope_of(repeats));
  });
  module.def("move_change", [](const Song& song, double time, const std::string& to, bool repeats) {
    const auto direction = choice<edit::Direction>("direction", to, {"earlier", "later"});
    return edit::move_change(song, time, direction, scope_of(repeats));
  });
  module.def("set_key", [](const Song& song, const std::string& key) {
    return edit::set_key(song, music::parse_key(key));
  });
  module.def("set_chords", [](const Song& song, const std::filesystem::path& file) {
    return with_corrections(song, read_corrections(file, song.options.key));
  });
}

void bind_bar_edits(nb::module_& module) {
  module.def("halve_tempo", edit::halve_tempo);
  module.def("double_tempo", edit::double_tempo);
  module.def("set_metre", [](const Song& song, double time, const std::string& metre) {
    return edit::set_metre(song, time, music::parse_metre(metre));
  });
  module.def("start_bar", [](const Song& song, double time, bool onwards) {
    return edit::start_bar(song, time, onwards ? edit::Reach::Onwards : edit::Reach::Throughout);
  });
}

void bind_section_edits(nb::module_& module) {
  module.def("split_section", [](const Song& song, double time, bool repeats) {
    return edit::split_section(song, time, scope_of(repeats));
  });
  module.def("join_section", [](const Song& song, double time, bool repeats) {
    return edit::join_section(song, time, scope_of(repeats));
  });
  module.def("rename_section",
             [](const Song& song, double time, const std::string& name, bool repeats) {
               return edit::rename_section(song, time, name, scope_of(repeats));
             });
}

}  // namespace

void bind_edits(nb::module_& module) {
  bind_chord_edits(module);
  bind_bar_edits(module);
  bind_section_edits(module);
  module.def("set_words", [](const Song& song, const std::string& text) {
    return edit::set_words(song, parse_lyrics(text));
  });
  module.def("set_title", [](Song song, const std::string& title, const std::string& artist) {
    song.title = title;
    song.artist = artist;
    return song;
  });
}

}  // namespace chordcl::python
