chordcl_library(chordcl_engine)
target_link_libraries(chordcl_engine PUBLIC chordcl_audio chordcl_song
                      PRIVATE chordcl_dsp fmt::fmt Threads::Threads)
