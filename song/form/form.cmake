file(GLOB form_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.cpp)
target_sources(chordcl_song PRIVATE ${form_sources})
target_link_libraries(chordcl_song PRIVATE chordcl_tensors)
chordcl_embed(chordcl_song form_weights ${PROJECT_SOURCE_DIR}/assets/model/form.safetensors)
