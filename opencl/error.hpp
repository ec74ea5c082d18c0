#pragma once

#include <string>
#include <string_view>

#include "chordcl/errors.hpp"

namespace chordcl::opencl {

/// Such as "CL_INVALID_VALUE".
std::string code_name(int code);

/// A failed call. The message has the call and the code's name, then `detail` on further lines.
class Error : public DeviceError {
 public:
  Error(std::string_view call, int code, std::string_view detail = {});
  [[nodiscard]] int code() const { return code_; }

 private:
  int code_;
};

inline void check(int code, std::string_view call) {
  if (code != 0) throw Error(call, code);
}

/// Constructs one of Khronos's handles, whose last argument receives the code.
template <typename Handle, typename... Arguments>
Handle create(std::string_view call, const Arguments&... arguments) {
  int code = 0;
  Handle handle(arguments..., &code);
  check(code, call);
  return handle;
}

template <unsigned Name, typename Handle>
auto query(const Handle& handle, std::string_view call) {
  int code = 0;
  auto value = handle.template getInfo<Name>(&code);
  check(code, call);
  return value;
}

}  // namespace chordcl::opencl
