find_package(OpenCL REQUIRED)
pkg_check_modules(chordcl_xxhash REQUIRED IMPORTED_TARGET GLOBAL libxxhash)

chordcl_library(chordcl_opencl)
target_compile_definitions(chordcl_opencl PUBLIC CL_TARGET_OPENCL_VERSION=120
                           CL_HPP_TARGET_OPENCL_VERSION=120 CL_HPP_MINIMUM_OPENCL_VERSION=120)
target_link_libraries(chordcl_opencl PUBLIC OpenCL::OpenCL chordcl_system PRIVATE PkgConfig::chordcl_xxhash fmt::fmt)
