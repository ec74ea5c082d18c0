chordcl_library(chordcl_song)
target_link_libraries(chordcl_song PUBLIC chordcl_music PRIVATE chordcl_system fmt::fmt nlohmann_json::nlohmann_json)
chordcl_embed(chordcl_song beat_weights ${PROJECT_SOURCE_DIR}/assets/model/beats.safetensors)
# For the one `omp simd` loop, of the beat network; it links nothing.
target_compile_options(chordcl_song PRIVATE -fopenmp-simd)
include(form/form.cmake)
