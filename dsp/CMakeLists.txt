include(${PROJECT_SOURCE_DIR}/cmake/shapes.cmake)

chordcl_library(chordcl_dsp)
target_link_libraries(chordcl_dsp PUBLIC chordcl_music chordcl_tensors PRIVATE fmt::fmt)
# For the `omp simd` loops of the matcher; it links nothing.
target_compile_options(chordcl_dsp PRIVATE -fopenmp-simd)

# The order is that of the program's source: a file may use those before it.
set(kernels common decimate radix8 fft onsets tuning pitch compress product state circle chroma
            block head)
list(TRANSFORM kernels REPLACE .+ ${PROJECT_SOURCE_DIR}/kernels/\\0.cl OUTPUT_VARIABLE kernel_files)

# The program that prepares the weights runs on the machine that builds.
set(preparer_sources dsp/prepare/main.cpp dsp/weights.cpp dsp/layer_writer.cpp)
list(TRANSFORM preparer_sources PREPEND ${PROJECT_SOURCE_DIR}/)
if(CMAKE_CROSSCOMPILING)
  find_program(CHORDCL_HOST_CXX NAMES c++ g++ clang++ REQUIRED NO_CMAKE_FIND_ROOT_PATH)
  set(preparer ${CMAKE_CURRENT_BINARY_DIR}/prepare_weights)
  list(APPEND preparer_sources ${PROJECT_SOURCE_DIR}/tensors/safetensors.cpp)
  add_custom_command(
    OUTPUT ${preparer} DEPENDS ${preparer_sources} VERBATIM
    COMMAND ${CHORDCL_HOST_CXX} -std=c++20 -I${PROJECT_SOURCE_DIR} -I${PROJECT_SOURCE_DIR}/include
            -I${PROJECT_BINARY_DIR}/headers ${preparer_sources} -o ${preparer})
else()
  set(preparer chordcl_prepare_weights)
  add_executable(${preparer} ${preparer_sources})
  chordcl_configure(${preparer})
  target_link_libraries(${preparer} PRIVATE chordcl_tensors)
endif()
target_compile_definitions(chordcl_dsp PRIVATE CHORDCL_INTEGERS=${chordcl_integers})

# Live sound comes a frame at a time, so the rest of a larger tile would be computed in vain.
set(live_tile TILE 1)
foreach(model file live)
  set(weights ${PROJECT_SOURCE_DIR}/assets/model/${model}.safetensors)
  set(shapes ${CMAKE_CURRENT_BINARY_DIR}/${model}_shapes.cl)
  chordcl_write_shapes(${weights} ${shapes})
  set(prepared ${CMAKE_CURRENT_BINARY_DIR}/${model}_prepared.safetensors)
  add_custom_command(OUTPUT ${prepared} DEPENDS ${preparer} ${weights} VERBATIM
                     COMMAND ${preparer} ${weights} ${prepared} ${chordcl_integers})
  chordcl_embed(chordcl_dsp ${model}_prepared ${prepared})
  if(CHORDCL_OPENCL)
    chordcl_embed(chordcl_dsp ${model}_weights ${weights})
    chordcl_embed(chordcl_dsp ${model}_shapes ${shapes})
  endif()
  chordcl_compile_kernels(chordcl_dsp ${model}_kernels ${${model}_tile} FILES ${shapes} ${kernel_files})
endforeach()

if(CHORDCL_OPENCL)
  target_sources(chordcl_dsp PRIVATE opencl/load.cpp)
  target_compile_definitions(chordcl_dsp PRIVATE CHORDCL_OPENCL)
  target_link_libraries(chordcl_dsp PUBLIC chordcl_opencl)
  foreach(name ${kernels} library_fft)
    chordcl_embed(chordcl_dsp ${name}_cl ${PROJECT_SOURCE_DIR}/kernels/${name}.cl)
    string(APPEND includes "#include \"embedded/${name}_cl.hpp\"\n")
    string(APPEND files "{\"kernels/${name}.cl\", embedded::${name}_cl()}, ")
  endforeach()
  file(CONFIGURE OUTPUT embedded/kernels.hpp
       CONTENT "#pragma once\n${includes}#define CHORDCL_KERNEL_FILES ${files}\n")
endif()

if(CHORDCL_CLFFT)
  # It is loaded when it is asked for, so only its header is used here.
  pkg_check_modules(chordcl_clfft REQUIRED clFFT)
  target_include_directories(chordcl_dsp SYSTEM PRIVATE ${chordcl_clfft_INCLUDE_DIRS})
  target_sources(chordcl_dsp PRIVATE opencl/clfft.cpp)
  target_compile_definitions(chordcl_dsp PRIVATE CHORDCL_CLFFT)
endif()
