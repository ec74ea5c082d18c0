#pragma once

namespace chordcl::opencl {

/// Sets the environment variables that drivers read as they start, once. Since that is not safe
/// beside other threads, call it before starting those that use OpenCL.
void prepare_drivers();

}  // namespace chordcl::opencl
