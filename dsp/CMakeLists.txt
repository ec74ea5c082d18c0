pkg_check_modules(chordcl_clfft REQUIRED IMPORTED_TARGET GLOBAL clFFT)

chordcl_library(chordcl_dsp)
target_link_libraries(chordcl_dsp PUBLIC chordcl_opencl chordcl_music chordcl_tensors
                      PRIVATE PkgConfig::chordcl_clfft fmt::fmt Threads::Threads)
# For the `omp simd` loops of the matcher; it links nothing.
target_compile_options(chordcl_dsp PRIVATE -fopenmp-simd)

foreach(model file live)
  chordcl_embed(chordcl_dsp ${model}_weights ${PROJECT_SOURCE_DIR}/assets/model/${model}.safetensors)
endforeach()

# The order is that of the program's source: a file may use those before it.
set(kernels common decimate radix8 fft onsets tuning pitch compress product state circle chroma
            block head)
foreach(name ${kernels})
  chordcl_embed(chordcl_dsp ${name}_cl ${PROJECT_SOURCE_DIR}/kernels/${name}.cl)
  string(APPEND includes "#include \"embedded/${name}_cl.hpp\"\n")
  string(APPEND files "{\"kernels/${name}.cl\", embedded::${name}_cl()}, ")
endforeach()
file(CONFIGURE OUTPUT embedded/kernels.hpp
     CONTENT "#pragma once\n${includes}#define CHORDCL_KERNEL_FILES ${files}\n")
