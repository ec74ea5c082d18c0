chordcl_library(chordcl_formats)
target_compile_definitions(chordcl_formats PRIVATE CHORDCL_VERSION="${PROJECT_VERSION}")
target_link_libraries(
  chordcl_formats
  PUBLIC chordcl_song
  PRIVATE chordcl_system fmt::fmt nlohmann_json::nlohmann_json)

include(${PROJECT_SOURCE_DIR}/cmake/page.cmake)
