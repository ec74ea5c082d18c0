find_library(LAME_LIBRARY mp3lame REQUIRED)
find_path(LAME_INCLUDE_DIR lame/lame.h REQUIRED)

chordcl_library(chordcl_formats)
target_compile_definitions(chordcl_formats PRIVATE CHORDCL_VERSION="${PROJECT_VERSION}")
target_include_directories(chordcl_formats SYSTEM PRIVATE ${LAME_INCLUDE_DIR})
target_link_libraries(
  chordcl_formats
  PUBLIC chordcl_music
  PRIVATE chordcl_audio fmt::fmt nlohmann_json::nlohmann_json ${LAME_LIBRARY})

foreach(file page.html page.css diagrams.js timeline.js page.js)
  string(MAKE_C_IDENTIFIER ${file} name)
  chordcl_embed(chordcl_formats ${name} ${PROJECT_SOURCE_DIR}/assets/page/${file})
endforeach()
