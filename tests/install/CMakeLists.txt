# Only so that clang-tidy sees the examples. The test builds them as their own project.
file(GLOB examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/*.cpp)
add_library(examples OBJECT EXCLUDE_FROM_ALL ${examples})
set_target_properties(examples PROPERTIES UNITY_BUILD OFF)
target_link_libraries(examples PRIVATE chordcl::chordcl)
chordcl_configure(examples)
