// What the kernels use of OpenCL C, for the built-in device. A group is one work-item, so a kernel
// is a plain function of its group's number, and its local memory is its stack.

#define kernel
#define global
#define local
#define GROUP_OF(size)
#pragma clang diagnostic ignored "-Wpsabi"

typedef __SIZE_TYPE__ size_t;
typedef unsigned int uint;
#define VECTOR(type, size) typedef type type##size __attribute__((ext_vector_type(size)))
VECTOR(float, 2);
VECTOR(float, 4);
VECTOR(float, 8);
VECTOR(float, 16);
VECTOR(short, 8);
VECTOR(short, 16);
VECTOR(int, 4);
VECTOR(int, 8);
VECTOR(int, 16);

#define M_PI_F 3.14159265f
#define M_LN2_F 0.69314718f
#define M_SQRT1_2_F 0.70710678f

size_t chordcl_group(void) __attribute__((const));
#define get_group_id(dimension) chordcl_group()
#define get_global_id(dimension) chordcl_group()

#define as_int4(x) __builtin_astype((x), int4)
#define as_int8(x) __builtin_astype((x), int8)
#define as_float8(x) __builtin_astype((x), float8)
#define convert_float8(x) __builtin_convertvector((x), float8)
#define convert_float16(x) __builtin_convertvector((x), float16)
#define exp2 __builtin_exp2f
#define atan2 __builtin_atan2f
#define isnan __builtin_isnan

#define BUILT_IN static inline __attribute__((always_inline, overloadable))

#define LOAD_AND_STORE(size)                                               \
  typedef float##size Loose##size __attribute__((aligned(4)));             \
  BUILT_IN float##size vload##size(size_t index, const float* from) {      \
    return ((const Loose##size*)from)[index];                              \
  }                                                                        \
  BUILT_IN void vstore##size(float##size value, size_t index, float* to) { \
    ((Loose##size*)to)[index] = value;                                     \
  }
LOAD_AND_STORE(4)
LOAD_AND_STORE(8)
LOAD_AND_STORE(16)

BUILT_IN void prefetch(const float* from, size_t count) {
  for (size_t at = 0; at < count; at += 16) __builtin_prefetch(from + at, 0, 2);
}

BUILT_IN int min(int a, int b) { return a < b ? a : b; }
BUILT_IN int max(int a, int b) { return a > b ? a : b; }
BUILT_IN float fabs(float x) { return __builtin_fabsf(x); }
BUILT_IN float8 fabs(float8 x) { return as_float8(as_int8(x) & 0x7fffffff); }
BUILT_IN float sqrt(float x) { return __builtin_sqrtf(x); }
BUILT_IN float8 sqrt(float8 x) {
  _Pragma("unroll") for (int lane = 0; lane < 8; ++lane) x[lane] = sqrt(x[lane]);
  return x;
}

// For magnitudes below 2 ^ 22, where adding 1.5 * 2 ^ 23 leaves the nearest whole number.
#define TO_SHORTS(size)                                                           \
  BUILT_IN short##size convert_short##size##_sat_rte(float##size x) {             \
    int##size whole = __builtin_astype(x + 12582912.0f, int##size) - 0x4b400000;  \
    whole = whole < 32767 ? whole : 32767;                                        \
    return __builtin_convertvector(whole > -32768 ? whole : -32768, short##size); \
  }
TO_SHORTS(8)
TO_SHORTS(16)
