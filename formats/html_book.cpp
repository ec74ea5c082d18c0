#include <fmt/format.h>

#include "chordcl/text.hpp"
#include "embedded/book_html.hpp"
#include "formats/html.hpp"
#include "formats/layout.hpp"
#include "formats/page_markup.hpp"

namespace chordcl::formats {
namespace {

std::string index_row(const Sheet& sheet, std::size_t number) {
  const Song& song = sheet.song;
  const int capo = sheet.options.display.capo;
  return fmt::format(
      "<tr><td>{0}</td><td><a href=\"#song-{0}\" dir=\"auto\">{1}</a> "
      "<small dir=\"auto\">{2}</small></td><td>{3} <small>{4}</small></td><td>{5}</td>"
      "<td>{6}</td></tr>\n",
      number, xml_text(song.title), xml_text(song.artist),
      sheet.key ? music::key_name(*sheet.key) : "", capo == 0 ? "" : fmt::format("capo {}", capo),
      song.rhythm ? fmt::format("{:.0f}", song.rhythm->tempo) : "",
      clock_time(song.end - song.start));
}

}  // namespace

std::string write_html_book(std::span<const Sheet> sheets, std::string_view title) {
  std::string index;
  std::string songs;
  double seconds = 0;
  std::size_t number = 0;
  for (const Sheet& sheet : sheets) {
    index += index_row(sheet, ++number);
    songs += fmt::format(
        "<div class=\"leaf\" id=\"song-{0}\"><a class=\"folio\" href=\"#index\" "
        "title=\"To the index\">{0}</a>\n{1}</div>\n",
        number, printed_markup(sheet));
    seconds += sheet.song.end - sheet.song.start;
  }
  const std::string total =
      fmt::format("{} song{}, {}", number, number == 1 ? "" : "s", clock_time(seconds));
  return filled(embedded::book_html(),
                {{"title", xml_text(title)}, {"total", total}, {"index", index}, {"songs", songs}});
}

}  // namespace chordcl::formats
