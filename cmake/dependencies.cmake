if(EMSCRIPTEN)
  # A page has one thread.
  add_library(Threads::Threads INTERFACE IMPORTED GLOBAL)
else()
  find_package(Threads REQUIRED)
endif()
if(CHORDCL_OPENCL OR CHORDCL_DECODERS OR CHORDCL_MICROPHONE)
  find_package(PkgConfig REQUIRED)
endif()

# A library's headers on this machine, through a folder that shows none of the machine's others.
function(chordcl_host_headers target folder header)
  find_path(CHORDCL_${folder}_HEADERS ${folder}/${header} PATHS /usr/local/include /usr/include
            REQUIRED NO_CMAKE_FIND_ROOT_PATH)
  file(COPY ${CHORDCL_${folder}_HEADERS}/${folder} DESTINATION ${PROJECT_BINARY_DIR}/headers)
  add_library(${target} INTERFACE IMPORTED GLOBAL)
  target_include_directories(${target} INTERFACE ${PROJECT_BINARY_DIR}/headers)
endfunction()

if(CMAKE_CROSSCOMPILING)
  chordcl_host_headers(fmt::fmt fmt core.h)
  target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY)
  chordcl_host_headers(nlohmann_json::nlohmann_json nlohmann json.hpp)
else()
  find_package(fmt REQUIRED)
  find_package(nlohmann_json REQUIRED)
endif()

if(EMSCRIPTEN)
  add_compile_options(-msimd128 -fwasm-exceptions)
  # A kernel keeps its tile on the stack.
  add_link_options(-fwasm-exceptions -sSTACK_SIZE=1MB)
endif()
