add_executable(decode_speed decode_speed.cpp)
chordcl_configure(decode_speed)
target_link_libraries(decode_speed PRIVATE chordcl_audio fmt::fmt Threads::Threads)

add_executable(device_speed device_speed.cpp)
chordcl_configure(device_speed)
target_link_libraries(device_speed PRIVATE chordcl_engine chordcl_dsp fmt::fmt)

add_executable(form_probe form_probe.cpp)
chordcl_configure(form_probe)
target_link_libraries(form_probe PRIVATE chordcl_song chordcl_tensors)

add_executable(array_speed array_speed.cpp)
chordcl_configure(array_speed)
target_link_libraries(array_speed PRIVATE chordcl_static fmt::fmt)

add_executable(match_scores match_scores.cpp)
chordcl_configure(match_scores)
target_link_libraries(match_scores PRIVATE chordcl_dsp fmt::fmt)
