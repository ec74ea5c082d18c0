# Compiles OpenCL C ahead of time, for the built-in device.

if(EMSCRIPTEN OR CMAKE_C_COMPILER_ID MATCHES Clang)
  set(CHORDCL_CLANG ${CMAKE_C_COMPILER} CACHE FILEPATH "The Clang that compiles the kernels")
endif()
find_program(CHORDCL_CLANG NAMES clang clang-21 clang-20 clang-19 clang-18 clang-17 clang-16 clang-15
             clang-14 DOC "The Clang that compiles the kernels" NO_CMAKE_FIND_ROOT_PATH)
if(NOT CHORDCL_CLANG)
  if(NOT CHORDCL_OPENCL)
    message(FATAL_ERROR "Without Clang and without OpenCL there would be no device")
  endif()
  message(WARNING "No Clang: the built-in device is left out, and an OpenCL driver will be needed")
endif()

# Each instruction set is "level, tile, flags...", best first. The tile fills the registers.
# builtin/builtin.cpp finds a processor's level. The products are of integers where that is quicker.
set(chordcl_integers 0)
execute_process(COMMAND ${CMAKE_C_COMPILER} -dumpmachine OUTPUT_VARIABLE machine
                OUTPUT_STRIP_TRAILING_WHITESPACE)
if(CMAKE_C_COMPILER_TARGET)
  set(machine ${CMAKE_C_COMPILER_TARGET})
endif()
if(EMSCRIPTEN)
  set(chordcl_instruction_sets "0 2 -msimd128")
  set(chordcl_integers 1)
elseif(machine MATCHES ^x86_64)
  set(avx512 "-mavx512vl -mavx512dq -mavx512bw -mfma -mprefer-vector-width=512 -mtune=skylake-avx512")
  set(chordcl_instruction_sets
      "3 12 ${avx512} -mavx512vnni" "2 12 ${avx512}" "1 6 -mavx2 -mfma -mtune=haswell" "0 2")
  set(chordcl_integers 1)
elseif(machine MATCHES "^(aarch64|arm64)")
  set(chordcl_instruction_sets "0 6")
else()
  set(chordcl_instruction_sets "0 2")
endif()
set(chordcl_kernel_flags -x cl -cl-std=CL1.2 -cl-no-stdinc -O3 -fno-math-errno -fvisibility=hidden
    -Werror -DCOOPERATIVE=0 -DFRAME_GROUP=1 -DNETWORK_GROUP=1 -DHALF_PRECISION=0 -DTENSOR_CORES=0
    -DINTEGERS=${chordcl_integers})
if(NOT EMSCRIPTEN)
  list(APPEND chordcl_kernel_flags --target=${machine})
endif()
if(NOT WIN32)
  list(APPEND chordcl_kernel_flags -fPIC)
endif()

# Compiles the files, joined in order, into `target` for each instruction set. The result is
# `std::span<const builtin::Code> chordcl::compiled::<name>()`, declared in "compiled/<name>.hpp",
# and is empty without Clang. TILE replaces each set's own.
function(chordcl_compile_kernels target name)
  cmake_parse_arguments(PARSE_ARGV 2 given "" TILE FILES)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/compiled)
  set(files ${PROJECT_SOURCE_DIR}/builtin/prelude.cl ${given_FILES})
  foreach(file ${files})
    string(APPEND source "#include \"${file}\"\n")
    file(STRINGS ${file} lines REGEX "^kernel ")
    string(REGEX MATCHALL "void [a-z0-9_]+" found "${lines}")
    list(TRANSFORM found REPLACE "void " "")
    list(APPEND names ${found})
  endforeach()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  file(CONFIGURE OUTPUT ${folder}/${name}.cl CONTENT "${source}")

  if(NOT CHORDCL_CLANG)
    set(chordcl_instruction_sets "")
  endif()
  foreach(flags ${chordcl_instruction_sets})
    separate_arguments(flags)
    list(POP_FRONT flags level tile)
    if(given_TILE)
      set(tile ${given_TILE})
    endif()
    set(prefix chordcl_${name}_${level})
    set(entries "")
    foreach(kernel ${names})
      list(APPEND flags -D${kernel}=${prefix}_${kernel})
      string(APPEND tables "extern \"C\" void ${prefix}_${kernel}();\n")
      string(APPEND entries "{\"${kernel}\", ${prefix}_${kernel}}, ")
    endforeach()
    string(APPEND tables "inline constexpr builtin::Code::Kernel ${prefix}[]{${entries}};\n")
    string(APPEND codes "builtin::Code{${level}, ${tile}, ${prefix}}, ")
    add_custom_command(
      OUTPUT ${folder}/${prefix}.o
      COMMAND ${CHORDCL_CLANG} ${chordcl_kernel_flags} ${flags} -DTILE=${tile} -c ${name}.cl -o ${prefix}.o
      WORKING_DIRECTORY ${folder} DEPENDS ${folder}/${name}.cl ${files} VERBATIM)
    target_sources(${target} PRIVATE ${folder}/${prefix}.o)
  endforeach()
  list(LENGTH chordcl_instruction_sets count)
  configure_file(${PROJECT_SOURCE_DIR}/cmake/compiled.hpp.in ${folder}/${name}.hpp @ONLY)
  target_include_directories(${target} SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${target} PRIVATE chordcl_builtin)
endfunction()
