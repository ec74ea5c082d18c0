# The browser app. Other builds only declare its C++, so that clang-tidy sees it.
file(GLOB sources CONFIGURE_DEPENDS binding/*.cpp)
add_executable(chordcl_web EXCLUDE_FROM_ALL ${sources})
chordcl_configure(chordcl_web)
target_link_libraries(chordcl_web PRIVATE chordcl_static fmt::fmt nlohmann_json::nlohmann_json)
if(NOT EMSCRIPTEN)
  return()
endif()

# Only the signal's way through the library must be fast, and the rest builds sooner this way.
foreach(target chordcl_web chordcl_formats)
  target_compile_options(${target} PRIVATE -Os)
endforeach()
# Above -O1 the link needs a newer Binaryen than some packages of Emscripten come with.
target_link_options(chordcl_web PRIVATE -O1 --no-entry -sMODULARIZE -sEXPORT_NAME=createEngine
  -sENVIRONMENT=worker -sALLOW_MEMORY_GROWTH -sDYNAMIC_EXECUTION=0 -sFILESYSTEM=0
  -sEXPORTED_RUNTIME_METHODS=HEAPU8
  -sEXPORTED_FUNCTIONS=_chordcl_room,_chordcl_ask,_chordcl_answer)

set(app ${PROJECT_BINARY_DIR}/chordcl.html)
set(inline ${PROJECT_SOURCE_DIR}/cmake/inline.cmake)
file(GLOB parts CONFIGURE_DEPENDS *.html *.css *.js *.svg *.mp3 ${PROJECT_SOURCE_DIR}/assets/page/*)
add_custom_command(
  OUTPUT ${app} DEPENDS chordcl_web ${parts} ${inline}
  COMMAND gzip -9 --no-name < chordcl_web.wasm | base64 > engine.base64
  COMMAND base64 < ${CMAKE_CURRENT_SOURCE_DIR}/sample.mp3 > sample.base64
  COMMAND base64 < ${CMAKE_CURRENT_SOURCE_DIR}/icon.svg | tr -d "\\n" > icon.base64
  COMMAND ${CMAKE_COMMAND} -DINPUT=${CMAKE_CURRENT_SOURCE_DIR}/app.html -DOUTPUT=${app}
          -DGENERATED=${CMAKE_CURRENT_BINARY_DIR} -P ${inline}
  VERBATIM)
add_custom_target(chordcl_browser_app ALL DEPENDS ${app})
