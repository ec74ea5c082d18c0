#include "music/familiar_shapes.hpp"

#include <algorithm>
#include <array>
#include <string_view>

namespace chordcl::music {
namespace {

/// A shape without open strings is movable.
struct KnownShape {
  Chord chord;
  std::string_view frets;
  std::string_view fingers;
};

constexpr int kHighestFamiliarFret = 9;

namespace shapes {

using enum Quality;
enum : int { C, Db, D, Eb, E, F, Gb, G, Ab, A, Bb, B };

// clang-format off
constexpr auto kGuitar = std::to_array<KnownShape>({
    {{C, Maj}, "x32010", "032010"},      {{D, Maj}, "xx0232", "000132"},
    {{E, Maj}, "022100", "023100"},      {{G, Maj}, "320003", "210003"},
    {{A, Maj}, "x02220", "001230"},      {{F, Maj}, "133211", "134211"},
    {{Bb, Maj}, "x13331", "012341"},

    {{D, Min}, "xx0231", "000231"},      {{E, Min}, "022000", "023000"},
    {{A, Min}, "x02210", "002310"},      {{F, Min}, "133111", "134111"},
    {{Bb, Min}, "x13321", "013421"},

    {{C, Dom7}, "x32310", "032410"},     {{D, Dom7}, "xx0212", "000213"},
    {{E, Dom7}, "020100", "020100"},     {{G, Dom7}, "320001", "320001"},
    {{A, Dom7}, "x02020", "002030"},     {{B, Dom7}, "x21202", "021304"},
    {{F, Dom7}, "131211", "131211"},     {{Bb, Dom7}, "x13131", "013141"},

    {{C, Maj7}, "x32000", "032000"},     {{D, Maj7}, "xx0222", "000123"},
    {{E, Maj7}, "021100", "031200"},     {{F, Maj7}, "xx3210", "003210"},
    {{G, Maj7}, "320002", "320001"},     {{A, Maj7}, "x02120", "002130"},
    {{F, Maj7}, "1x221x", "103420"},     {{Bb, Maj7}, "x13231", "013241"},

    {{D, Min7}, "xx0211", "000211"},     {{E, Min7}, "020000", "020000"},
    {{A, Min7}, "x02010", "002010"},     {{F, Min7}, "131111", "131111"},
    {{Bb, Min7}, "x13121", "013121"},

    {{C, Maj6}, "x32210", "042310"},     {{D, Maj6}, "xx0202", "000102"},
    {{E, Maj6}, "022120", "023140"},     {{G, Maj6}, "320000", "210000"},
    {{A, Maj6}, "x02222", "001111"},     {{Bb, Maj6}, "x13333", "013333"},
    {{Eb, Maj6}, "xx1313", "001314"},

    {{D, Min6}, "xx0201", "000201"},     {{E, Min6}, "022020", "012030"},
    {{A, Min6}, "x02212", "002314"},     {{F, Min6}, "133131", "123141"},
    {{C, Min6}, "x3121x", "031210"},

    {{D, Dim}, "xx0131", "000131"},      {{A, Dim}, "x0121x", "001320"},
    {{Bb, Dim}, "x1232x", "012430"},     {{Eb, Dim}, "xx1242", "001243"},

    {{E, Aug}, "032110", "043120"},      {{C, Aug}, "x3211x", "032110"},
    {{F, Aug}, "xx3221", "004231"},

    {{D, Dim7}, "xx0101", "000102"},     {{A, Dim7}, "x01212", "001324"},
    {{Eb, Dim7}, "xx1212", "001324"},    {{B, Dim7}, "x2313x", "023140"},
    {{Gb, Dim7}, "2x121x", "201310"},

    {{D, HalfDim7}, "xx0111", "000111"}, {{A, HalfDim7}, "x0101x", "001020"},
    {{Bb, HalfDim7}, "x1212x", "013240"}, {{Eb, HalfDim7}, "xx1222", "001234"},
    {{Gb, HalfDim7}, "2x221x", "203410"},

    {{E, Sus2}, "024400", "013400"},     {{Bb, Sus2}, "x13311", "013411"},
    {{D, Sus2}, "xx0230", "000130"},     {{A, Sus2}, "x02200", "001200"},
    {{C, Sus2}, "x30013", "030014"},     {{G, Sus2}, "300033", "200034"},
    {{F, Sus2}, "xx3013", "003014"},

    {{C, Sus4}, "x33011", "034011"},     {{D, Sus4}, "xx0233", "000134"},
    {{E, Sus4}, "022200", "023400"},     {{G, Sus4}, "330013", "230014"},
    {{A, Sus4}, "x02230", "001230"},     {{F, Sus4}, "133311", "123411"},
    {{Bb, Sus4}, "x13341", "012341"},

    {{E, Power}, "022xxx", "012000"},    {{A, Power}, "x022xx", "001200"},
    {{D, Power}, "xx023x", "000120"},    {{F, Power}, "133xxx", "134000"},
    {{Bb, Power}, "x133xx", "013400"},

    {{A, Dom7Sus4}, "x02030", "002030"}, {{D, Dom7Sus4}, "xx0213", "000214"},
    {{E, Dom7Sus4}, "020200", "020300"}, {{F, Dom7Sus4}, "131311", "131411"},
    {{Bb, Dom7Sus4}, "x13141", "013141"},

    {{C, Add9}, "x32030", "021030"},     {{F, Add9}, "xx3213", "003214"},
    {{G, Add9}, "300203", "200103"},     {{A, Add9}, "x02420", "001420"},
    {{E, Add9}, "022102", "023104"},     {{F, Dom9}, "131213", "131214"},
    {{B, Dom9}, "x21222", "021333"},     {{E, Dom9}, "020102", "020103"},
    {{B, Maj9}, "x2132x", "021430"},     {{C, Min9}, "x3133x", "021340"},
    {{B, Dom7Flat9}, "x2121x", "021310"}, {{B, Dom7Sharp9}, "x2123x", "021340"},
    {{F, Dom13}, "1x123x", "102340"},    {{B, Dom13}, "x21224", "021334"},
    {{E, Dom13}, "020122", "020134"},    {{Bb, Dom9}, "x10111", "010234"},
    {{D, Add9}, "x54230", "043120"},     {{Bb, Add9}, "x10311", "010423"},
    {{B, Add9}, "x2142x", "021430"},

    {{E, MinAdd9}, "024000", "013000"},  {{A, MinAdd9}, "x02410", "002410"},
    {{D, MinAdd9}, "x53230", "042130"},  {{B, MinAdd9}, "x20422", "010423"},
    {{C, MinAdd9}, "x3103x", "031040"},  {{F, MinAdd9}, "xx3113", "003114"},
    {{Db, MinAdd9}, "x4214x", "032140"},

    {{E, Maj6Add9}, "022122", "023144"}, {{F, Maj6Add9}, "xx3233", "002134"},
    {{B, Maj6Add9}, "x21122", "021134"}, {{Gb, Maj6Add9}, "211122", "211134"},
    {{Bb, Maj6Add9}, "x10011", "010023"},

    {{E, Maj9}, "021102", "031204"},     {{F, Maj9}, "102010", "103020"},
    {{Gb, Maj9}, "2131xx", "214100"},    {{A, Maj9}, "x02424", "001314"},
    {{G, Maj9}, "300002", "200001"},     {{E, Min9}, "020002", "010002"},
    {{A, Min9}, "x02413", "002413"},     {{B, Min9}, "x20222", "010234"},
    {{F, Min9}, "131113", "131114"},     {{F, Dom7Flat9}, "131212", "141213"},
    {{E, Dom7Flat9}, "020101", "030102"}, {{Gb, Dom7Sharp9}, "2122xx", "213400"},

    {{Bb, Dom11}, "x11111", "011111"},   {{G, Dom11}, "3x3211", "304211"},
    {{D, Dom11}, "xx0010", "000010"},    {{E, Dom11}, "000202", "000102"},
    {{Bb, Dom9Sus4}, "x11111", "011111"}, {{G, Dom9Sus4}, "3x3211", "304211"},
    {{D, Dom9Sus4}, "xx0010", "000010"}, {{E, Dom9Sus4}, "000202", "000102"},
    {{Bb, Min11}, "x11121", "011121"},   {{G, Min11}, "3x331x", "203410"},
    {{F, Min11}, "111111", "111111"},    {{E, Min11}, "000000", "000000"},
    {{A, Min11}, "x00010", "000010"},    {{D, Min11}, "xx0011", "000011"},
    {{B, Min11}, "x20220", "010230"},

    {{C, Maj, 4}, "032010", "032010"},   {{D, Maj, 4}, "200232", "100243"},
    {{G, Maj, 4}, "x20003", "010003"},   {{F, Maj, 4}, "x03211", "003211"},
    {{E, Maj, 4}, "4x245x", "301240"},   {{Ab, Maj, 4}, "x3111x", "031110"},
    {{C, Maj, 7}, "332010", "342010"},   {{D, Maj, 7}, "x00232", "000132"},
    {{E, Maj, 7}, "x22100", "023100"},   {{G, Maj, 7}, "xx0003", "000003"},
    {{A, Maj, 7}, "002220", "001230"},   {{F, Maj, 7}, "x33211", "034211"},
    {{Bb, Maj, 7}, "113331", "112341"},  {{C, Dom7, 4}, "032310", "032410"},
    {{C, Dom7, 7}, "3x2310", "302410"},  {{G, Maj, 10}, "1x0003", "100004"},

    {{F, Maj, 2}, "3x3211", "304211"},   {{Ab, Maj, 2}, "x1111x", "011110"},
    {{C, Maj, 2}, "xx0010", "000010"},   {{D, Maj, 2}, "0x0232", "000132"},
    {{G, Maj, 2}, "x00003", "000003"},   {{Db, Maj, 2}, "xx1121", "001121"},
    {{G, Maj, 11}, "2x0003", "100002"},  {{A, Maj, 10}, "3x2220", "401230"},
    {{D, Maj, 10}, "x30232", "030142"},  {{D, Maj, 5}, "3x0232", "300142"},
    {{C, Maj, 5}, "xx3010", "003010"},   {{A, Min, 10}, "302210", "402310"},
    {{A, Min, 9}, "2x2210", "203410"},
});

constexpr auto kUkulele = std::to_array<KnownShape>({
    {{C, Maj}, "0003", "0003"},   {{D, Maj}, "2220", "1230"},   {{Eb, Maj}, "0331", "0231"},
    {{E, Maj}, "4442", "2341"},   {{F, Maj}, "2010", "2010"},   {{G, Maj}, "0232", "0132"},
    {{A, Maj}, "2100", "2100"},   {{Bb, Maj}, "3211", "3211"},  {{Db, Maj}, "1114", "1114"},
    {{Gb, Maj}, "3121", "3121"},
    {{C, Min}, "0333", "0123"},   {{Db, Min}, "1104", "1204"},  {{D, Min}, "2210", "2310"},
    {{E, Min}, "0432", "0321"},   {{F, Min}, "1013", "1024"},   {{Gb, Min}, "2120", "2130"},
    {{G, Min}, "0231", "0231"},   {{A, Min}, "2000", "2000"},   {{Bb, Min}, "3111", "3111"},
    {{Eb, Min}, "3321", "3421"},  {{Ab, Min}, "4342", "3241"},
    {{C, Dom7}, "0001", "0001"},  {{E, Dom7}, "1202", "1203"},  {{G, Dom7}, "0212", "0213"},
    {{A, Dom7}, "0100", "0100"},  {{Db, Dom7}, "1112", "1112"}, {{Bb, Dom7}, "1211", "1211"},
    {{F, Dom7}, "2313", "2314"},  {{Ab, Dom7}, "1323", "1324"},
    {{C, Power}, "0033", "0012"}, {{Db, Power}, "1144", "1134"}, {{F, Power}, "x013", "0013"},
    {{Gb, Power}, "x124", "0124"}, {{G, Power}, "0235", "0124"}, {{Ab, Power}, "134x", "1340"},
    {{A, Power}, "2400", "1300"}, {{E, Power}, "4402", "3401"},
});
// clang-format on

}  // namespace shapes

Fingering shifted_shape(const KnownShape& known, int shift) {
  Fingering shape;
  for (const char fret : known.frets) {
    shape.frets.push_back(fret == 'x' ? Fingering::kMuted : fret - '0' + shift);
  }
  for (const char finger : known.fingers) shape.fingers.push_back(finger - '0');
  return shape;
}

}  // namespace

std::optional<Fingering> familiar_shape(const Chord& chord, Fretted instrument) {
  using Shapes = std::span<const KnownShape>;
  std::optional<Fingering> best;
  for (const auto& known :
       instrument == Fretted::Guitar ? Shapes(shapes::kGuitar) : Shapes(shapes::kUkulele)) {
    if (known.chord.quality != chord.quality || known.chord.bass != chord.bass) continue;
    const int shift = pitch_class(chord.root - known.chord.root);
    if (shift == 0) return shifted_shape(known, 0);
    if (known.frets.find('0') != std::string_view::npos) continue;
    const Fingering shape = shifted_shape(known, shift);
    if (std::ranges::max(shape.frets) > kHighestFamiliarFret) continue;
    if (!best || std::ranges::max(shape.frets) < std::ranges::max(best->frets)) best = shape;
  }
  return best;
}

}  // namespace chordcl::music
