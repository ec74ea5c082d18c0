#pragma once

#include <cstdlib>
#include <string>

namespace chordcl::test {

/// "cpu", unless `$CHORDCL_TEST_DEVICE` is "gpu".
inline std::string device_choice() {
  const char* choice = std::getenv("CHORDCL_TEST_DEVICE");
  return choice ? choice : "cpu";
}

}  // namespace chordcl::test
