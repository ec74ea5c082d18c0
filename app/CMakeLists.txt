add_subdirectory(formats)
add_subdirectory(live)

chordcl_library(chordcl_app)
target_link_libraries(chordcl_app PUBLIC chordcl_formats chordcl_live chordcl_engine
                                  PRIVATE chordcl_microphone fmt::fmt nlohmann_json::nlohmann_json)

add_subdirectory(program)
