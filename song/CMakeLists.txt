chordcl_library(chordcl_song)
target_link_libraries(chordcl_song PUBLIC chordcl_music PRIVATE chordcl_system fmt::fmt nlohmann_json::nlohmann_json)
include(form/form.cmake)
