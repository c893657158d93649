// The instruction sets that the kernels are compiled for. Include this before any of Highway's headers.
#pragma once

// A slice fills one register of AVX2, so the sets after it add nothing. `Lanes` needs registers of a known size.
#define NAVSCOPE_UNUSED_TARGETS ((HWY_AVX2 - 1) | HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)

#if defined(__MINGW32__) && !defined(__clang__)
// GCC for Windows does not align the stack to 32 bytes, so a register of AVX2 that it saves there can crash the
// program.
#define HWY_DISABLED_TARGETS (NAVSCOPE_UNUSED_TARGETS | HWY_AVX2)
#else
#define HWY_DISABLED_TARGETS NAVSCOPE_UNUSED_TARGETS
#endif
