chordcl_library(chordcl_live)
target_link_libraries(
  chordcl_live
  PUBLIC chordcl_engine chordcl_music
  PRIVATE chordcl_audio chordcl_formats chordcl_microphone PkgConfig::chordcl_codecs fmt::fmt
          nlohmann_json::nlohmann_json)
