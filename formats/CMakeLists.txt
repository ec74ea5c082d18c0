chordcl_library(chordcl_formats)
target_compile_definitions(chordcl_formats PRIVATE CHORDCL_VERSION="${PROJECT_VERSION}")
target_link_libraries(
  chordcl_formats
  PUBLIC chordcl_song
  PRIVATE chordcl_system fmt::fmt nlohmann_json::nlohmann_json)

foreach(file page.html page.css diagrams.js timeline.js page.js)
  string(MAKE_C_IDENTIFIER ${file} name)
  chordcl_embed(chordcl_formats ${name} ${PROJECT_SOURCE_DIR}/assets/page/${file})
endforeach()
