#include <cstring>

#include "chordcl/corrections.hpp"
#include "chordcl/describe.hpp"
#include "chordcl/files.hpp"
#include "chordcl/formats.hpp"
#include "chordcl/music/naming.hpp"
#include "chordcl/recordings.hpp"
#include "chordcl/saved.hpp"
#include "python/core/bindings.hpp"

namespace chordcl::python {
namespace {

using Path = std::filesystem::path;

void make_arrangement(SheetOptions* self, int transpose, const std::optional<std::string>& to_key,
                      nb::handle capo, bool simplify, const std::string& notation, bool unfold) {
  SheetOptions options{.auto_capo = capo.equal(nb::str("auto")), .unfold = unfold};
  music::Display& display = options.display;
  if (!options.auto_capo && !nb::try_cast(capo, display.capo)) {
    throw UsageError("capo must be a fret or 'auto'");
  }
  check_range("capo", display.capo, 0, music::kHighestCapo);
  check_range("transpose", transpose, -24, 24);
  if (to_key && transpose != 0) throw UsageError("give transpose or to_key, not both");
  if (to_key) options.to_key = music::parse_key(*to_key);
  display.transpose = transpose;
  display.simplify = simplify;
  display.notation =
      choice<music::Notation>("notation", notation, {"letters", "roman", "nashville"});
  new (self) SheetOptions(options);
}

std::vector<std::string> format_names() {
  std::vector<std::string> names;
  for (const Format& format : all_formats()) names.emplace_back(format.name);
  names.emplace_back("chroma");
  return names;
}

/// That of the name, or without one that of the path's extension.
const Format& find_format(const std::optional<std::string>& name, const Path& path) {
  const bool is_chroma = path.extension() == ".npy" || path.stem().extension() == ".chroma";
  if (name ? *name == "chroma" : is_chroma) return chroma_format(path);
  if (const Format* format = name ? format_named(*name) : format_of_path(path)) return *format;
  std::string message = "'" + name.value_or(path.filename().string()) + "' names no format; use";
  for (const std::string& known : format_names()) message += " " + known + ",";
  message.pop_back();
  throw UsageError(message);
}

std::string written(const Song& song, const Format& format, const SheetOptions& options,
                    const std::optional<Path>& recording) {
  if (format.name == "chroma" && song.frames.chroma.empty()) {
    throw UsageError("this song has no chroma: analyse its recording");
  }
  Sheet sheet = arrange(song, options);
  if (format.needs.audio && recording) {
    sheet.sound = playable_sound(*recording, {song.start, song.end, song.options.excerpt.track});
  }
  return format.write(sheet);
}

nb::object render(const Song& song, const std::string& name, const SheetOptions& options,
                  const std::optional<Path>& recording) {
  const Format& format = find_format(name, {});
  const std::string content = [&] {
    const nb::gil_scoped_release released;
    return written(song, format, options, recording);
  }();
  if (format.binary) return nb::bytes(content.data(), content.size());
  return message_text(content);
}

void save(const Song& song, const Path& path, const std::optional<std::string>& name,
          const SheetOptions& options, const std::optional<Path>& recording) {
  if (recording && is_same_file(path, *recording)) throw FileError(path, "that is the recording");
  write_file(path, written(song, find_format(name, path), options, recording));
}

Song load(const Path& path, const Options& options) {
  if (is_saved_song(path)) {
    return with_hints(cropped(read_song(path), options.analysis.excerpt), options.analysis);
  }
  return described(song_of(read_corrections(path, options.analysis.key), options.analysis), path,
                   {});
}

/// Calls `visit` with the name and the vector of each kind of frame.
void each_series(auto& frames, auto visit) {
  visit("chroma", frames.chroma);
  visit("chords", frames.chords);
  visit("bass", frames.bass);
  visit("change", frames.change);
  visit("beat", frames.beat);
  visit("downbeat", frames.downbeat);
}

/// Read-only views, which keep the song alive.
nb::dict frame_arrays(nb::handle_t<Song> song) {
  nb::dict arrays;
  each_series(nb::cast<const Song&>(song).frames, [&](const char* name, const auto& rows) {
    constexpr std::size_t kRowBytes = sizeof rows.front();
    constexpr std::size_t kWidth = kRowBytes / sizeof(float);
    const std::array shape{rows.size(), kWidth};
    arrays[name] = nb::ndarray<nb::numpy, const float>(reinterpret_cast<const float*>(rows.data()),
                                                       kWidth > 1 ? 2 : 1, shape.data(), song);
  });
  return arrays;
}

Song unpickled(const std::string& json, const nb::dict& arrays) {
  Song song = parse_song(json);
  each_series(song.frames, [&](const char* name, auto& rows) {
    const auto bytes = nb::cast<nb::bytes>(arrays[name]);
    rows.resize(bytes.size() / sizeof rows.front());
    if (!rows.empty()) std::memcpy(rows.data(), bytes.data(), rows.size() * sizeof rows.front());
  });
  return song;
}

std::vector<std::string> chord_labels() {
  std::vector<std::string> labels;
  for (int index = 0; index <= music::kNoChordIndex; ++index) {
    labels.push_back(music::harte_label(music::chord_at(index)));
  }
  return labels;
}

}  // namespace

void bind_song(nb::module_& module) {
  nb::class_<SheetOptions>(module, "Arrangement")
      .def("__init__", make_arrangement, nb::kw_only(), "transpose"_a = 0, "to_key"_a = nb::none(),
           "capo"_a = 0, "simplify"_a = false, "notation"_a = "letters", "unfold"_a = false);
  nb::class_<Song>(module, "Song")
      .def_ro("start", &Song::start)
      .def_ro("end", &Song::end)
      .def("warnings", [](const Song& song) { return message_list(song.warnings); })
      .def("frames", frame_arrays)
      .def("render", render, "format"_a, "arrangement"_a, "recording"_a.none())
      .def("save", save, "path"_a, "format"_a.none(), "arrangement"_a, "recording"_a.none(),
           WithoutGil());
  module.def("load", load, WithoutGil());
  module.def("unpickled", unpickled);
  module.attr("formats") = format_names();
  module.attr("chord_labels") = chord_labels();
  module.attr("frame_period") = Frames::kPeriod;
}

}  // namespace chordcl::python
