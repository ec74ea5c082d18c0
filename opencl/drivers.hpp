#pragma once

#include <filesystem>

namespace chordcl::opencl {

/// Sets the environment variables that drivers read as they start, once. Since that is not safe
/// beside other threads, call it before starting those that use OpenCL.
///
/// PoCL and clFFT trust the files in their own caches, and abort on a damaged or unwritable one.
/// They get a folder of this process alone, and only `Cache` keeps anything between runs.
void prepare_drivers();

/// Where clFFT keeps its kernels in that folder. Empty if no folder could be made.
std::filesystem::path clfft_folder();

}  // namespace chordcl::opencl
