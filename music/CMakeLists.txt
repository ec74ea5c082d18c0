chordcl_library(chordcl_music)
target_link_libraries(chordcl_music PRIVATE fmt::fmt)
