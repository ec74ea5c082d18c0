#include "chordcl/live.hpp"
#include "chordcl/music/naming.hpp"
#include "formats/json.hpp"

namespace chordcl::live {

std::string json_line(const Status& status) {
  formats::Json line{{"time", rounded(status.time, 3)},
                     {"label", music::harte_label(status.reading.chord, status.key)},
                     {"name", status.headline()},
                     {"confidence", rounded(status.reading.confidence, 3)}};
  if (status.reading.note) line["note"] = status.headline();
  return formats::dump(line);
}

}  // namespace chordcl::live
