# 64-bit Windows, with MinGW-w64: the core library and the Vamp plugin.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
# The other flavour, "win32", has no std::thread before GCC 13.
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CHORDCL_OPENCL OFF CACHE BOOL "")
set(CHORDCL_DECODERS OFF CACHE BOOL "")
# Unoptimised units have more sections than the usual object format holds.
set(CMAKE_CXX_FLAGS_INIT -Wa,-mbig-obj)
