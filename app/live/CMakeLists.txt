chordcl_library(chordcl_live)
target_link_libraries(chordcl_live PUBLIC chordcl_static PRIVATE fmt::fmt)
