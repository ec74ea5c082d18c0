# The plugin is one file that needs only the system's C library. The linker takes just the core
# from the parts: with stand-ins for drivers and clFFT, nothing refers to OpenCL or to a decoder.
chordcl_host_headers(vamp::header vamp vamp.h)

# In a unity build, these files would tie the core to the rest.
function(chordcl_keep_apart part)
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/${part}/ OUTPUT_VARIABLE files)
  set_source_files_properties(${files} TARGET_DIRECTORY chordcl_${part}
                              PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
if(CHORDCL_OPENCL OR CHORDCL_DECODERS)
  chordcl_keep_apart(audio converter.cpp filters.cpp mixdown.cpp offset.cpp resampler.cpp)
  chordcl_keep_apart(dsp opencl/clfft.cpp opencl/load.cpp)
  chordcl_keep_apart(engine chordcl.cpp drivers.cpp engine.cpp worker.cpp)
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(chordcl_vamp MODULE ${sources})
if(CHORDCL_OPENCL)
  target_sources(chordcl_vamp PRIVATE ${PROJECT_SOURCE_DIR}/engine/absent/drivers.cpp)
endif()
chordcl_configure(chordcl_vamp)
# Unoptimised, it keeps each function of fmt that it uses, and the parts call some of those too.
set_source_files_properties(own_fmt.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O0)
set_target_properties(chordcl_vamp PROPERTIES OUTPUT_NAME chordcl PREFIX "")
target_link_libraries(chordcl_vamp PRIVATE chordcl_engine vamp::header fmt::fmt)
if(WIN32)
  target_sources(chordcl_vamp PRIVATE exports.def)
  target_link_options(chordcl_vamp PRIVATE -static)
elseif(APPLE)
  set_target_properties(chordcl_vamp PROPERTIES SUFFIX .dylib)
  target_link_options(chordcl_vamp PRIVATE LINKER:-dead_strip,-dead_strip_dylibs
                      LINKER:-exported_symbol,_vampGetPluginDescriptor)
else()
  # Hosts unload plugins often, and the loaded model is never freed.
  target_link_options(chordcl_vamp PRIVATE -static-libstdc++ -static-libgcc
                      LINKER:--as-needed,--gc-sections,--no-undefined,-z,nodelete
                      LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()

foreach(file chordcl.cat chordcl.n3)
  configure_file(${file} ${file} COPYONLY)
endforeach()
# Hosts look in lib/vamp, whatever the system's folder for libraries.
install(TARGETS chordcl_vamp DESTINATION lib/vamp)
install(FILES chordcl.cat chordcl.n3 DESTINATION lib/vamp)

# Here because cross builds, which have no tests, are checked with it too.
add_executable(vamp_host ${PROJECT_SOURCE_DIR}/tests/vamp/host.cpp)
chordcl_configure(vamp_host)
target_link_libraries(vamp_host PRIVATE chordcl_system vamp::header $<$<BOOL:${WIN32}>:-static>)
if(NOT CHORDCL_BUILD_TESTS)
  set_target_properties(vamp_host PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
