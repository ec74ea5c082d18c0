#include "chordcl/errors.hpp"
#include "tensors/half.hpp"
#include "tensors/safetensors.hpp"
#include "tests/support/catch.hpp"

namespace chordcl::test {
namespace {

std::string file_of(const std::string& header, std::string_view data) {
  return static_cast<char>(header.size()) + std::string(7, 0) + header + std::string(data);
}

}  // namespace

TEST_CASE("every finite half has its value, and a tie goes to the even neighbour") {
  int wrong = 0;
  for (tensors::Half half = 0; half < 0x7bff; ++half) {
    const int exponent = half >> 10, mantissa = half & 0x3ff;
    const auto value = static_cast<float>(exponent ? std::ldexp(mantissa + 1024, exponent - 25)
                                                   : std::ldexp(mantissa, -24));
    const float tie = (value + tensors::from_half(half + 1)) / 2;
    wrong += tensors::from_half(half | 0x8000) != -value ||
             tensors::to_half(-value) != (half | 0x8000) ||
             tensors::to_half(tie) != half + half % 2;
  }
  CHECK(wrong == 0);
}

TEST_CASE("tensors have their shapes and values, and an unknown type is refused") {
  const tensors::Tensors read = tensors::read(
      file_of(R"({"__metadata__":{},"a":{"dtype":"F16","shape":[2,1],"data_offsets":[4,8]},)"
              R"("b":{"dtype":"I32","shape":[],"data_offsets":[0,4]}})",
              {"\x07\0\0\0\0\x3c\0\xc1", 8}));
  CHECK(read.at("a").shape == std::vector{2, 1});
  CHECK(read.at("a").values == std::vector{1.F, -2.5F});
  CHECK(read.at("b").values == std::vector{7.F});
  CHECK_THROWS_AS(
      tensors::read(file_of(R"({"a":{"dtype":"F8","shape":[],"data_offsets":[0,1]}})", "x")),
      FormatError);
}

}  // namespace chordcl::test
