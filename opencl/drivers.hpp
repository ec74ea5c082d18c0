#pragma once

#include <filesystem>

namespace chordcl::opencl {

/// PoCL and clFFT trust the files in their own caches, and abort on a damaged or unwritable one.
/// This gives them a folder of this process alone, so that only `Cache` keeps anything between
/// runs.
///
/// It sets environment variables, once, which is not safe beside threads that read them.
void isolate_drivers();

/// Where clFFT keeps its kernels in that folder. Empty without one.
std::filesystem::path clfft_folder();

/// Before a driver is used. Throws in the forked child of a process that used one, where it would
/// wait for ever for its threads.
void claim_drivers();

}  // namespace chordcl::opencl
