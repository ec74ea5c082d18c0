find_package(CLI11 REQUIRED)

add_executable(chordcl main.cpp command_line.cpp reference.cpp)
chordcl_configure(chordcl)
set_target_properties(chordcl PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# CLI11 is slow to optimise. At -O0, its copies of std::string would serve the whole program.
target_compile_options(chordcl PRIVATE -O1)
target_compile_definitions(chordcl PRIVATE CHORDCL_VERSION="${PROJECT_VERSION}")
target_link_libraries(chordcl PRIVATE chordcl_app CLI11::CLI11 fmt::fmt)
