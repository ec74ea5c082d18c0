add_subdirectory(live)

chordcl_library(chordcl_app)
target_link_libraries(chordcl_app PUBLIC chordcl_live PRIVATE fmt::fmt)

add_subdirectory(program)
