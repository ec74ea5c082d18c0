#include "opencl/drivers.hpp"

#include <cstdlib>

namespace chordcl::opencl {

void prepare_drivers() {
  [[maybe_unused]] static const int once = setenv("POCL_WORK_GROUP_SPECIALIZATION", "0", 0);
}

}  // namespace chordcl::opencl
