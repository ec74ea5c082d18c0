chordcl_library(chordcl_system)
target_link_libraries(chordcl_system PRIVATE fmt::fmt Threads::Threads ${CMAKE_DL_LIBS})
