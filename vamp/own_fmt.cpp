// The parts are compiled for the shared libfmt. This puts what they call of it into the plugin.
#ifndef FMT_HEADER_ONLY
#define FMT_HEADER_ONLY
#include <fmt/format.h>

namespace chordcl::vamp {

[[gnu::used]] std::string (*const kKeptFormatter)(fmt::string_view,
                                                  fmt::format_args) = &fmt::vformat;

}  // namespace chordcl::vamp
#endif
