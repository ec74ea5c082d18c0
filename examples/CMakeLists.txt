# A project of its own. It takes an installed chordcl, or with -DCHORDCL_GIT=URL builds one from git.
cmake_minimum_required(VERSION 3.22)
project(chordcl_examples LANGUAGES CXX)

if(CHORDCL_GIT)
  include(FetchContent)
  FetchContent_Declare(chordcl GIT_REPOSITORY ${CHORDCL_GIT} GIT_TAG origin/HEAD)
  FetchContent_MakeAvailable(chordcl)
else()
  find_package(chordcl 0.1 REQUIRED)
endif()

foreach(example analyse_file make_chart push_samples)
  add_executable(${example} ${example}.cpp)
  target_link_libraries(${example} PRIVATE chordcl::chordcl)
endforeach()
target_compile_features(make_chart PRIVATE cxx_std_20)
