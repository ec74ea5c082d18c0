find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS core/*.cpp)
nanobind_add_module(chordcl_python NB_STATIC NB_SUPPRESS_WARNINGS NOMINSIZE ${sources})
chordcl_configure(chordcl_python)
target_compile_definitions(chordcl_python PRIVATE CHORDCL_VERSION="${PROJECT_VERSION}")
target_link_libraries(chordcl_python PRIVATE chordcl_static)
if(NOT APPLE AND NOT WIN32)
  # Another module in the process may have its own copy of a library that we use.
  target_link_options(chordcl_python PRIVATE LINKER:--exclude-libs,ALL)
endif()
# It is not our code, so it is kept from the linter.
set_target_properties(nanobind-static PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)

# With this folder on its path, Python imports the package from the build.
set(package ${CMAKE_CURRENT_BINARY_DIR}/chordcl)
set_target_properties(chordcl_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})
file(MAKE_DIRECTORY ${package})
file(GLOB modules RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/chordcl CONFIGURE_DEPENDS chordcl/*.py*)
foreach(module ${modules})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/chordcl/${module} ${package}/${module}
       SYMBOLIC COPY_ON_ERROR)
endforeach()

if(SKBUILD)
  install(TARGETS chordcl_python DESTINATION chordcl COMPONENT python)
  install(TARGETS chordcl DESTINATION ${SKBUILD_SCRIPTS_DIR} COMPONENT python)
endif()
