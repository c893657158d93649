#pragma once

/// Inlines everything that a hot function calls. Under AddressSanitizer that takes minutes to compile.
#if defined(__GNUC__) && !defined(__SANITIZE_ADDRESS__)
#define NAVSCOPE_FLATTEN [[gnu::flatten]]
#else
#define NAVSCOPE_FLATTEN
#endif

/// Keeps one copy of a long function that a flattened one calls in many places or seldom, which spares the instruction
/// cache. What it calls is inlined in it.
#if defined(__GNUC__) && !defined(__SANITIZE_ADDRESS__)
#define NAVSCOPE_OUT_OF_LINE [[gnu::noinline, gnu::flatten]]
#else
#define NAVSCOPE_OUT_OF_LINE
#endif

/// Goes before a short loop that should become vector instructions. GCC would unroll it first, and then leave it
/// scalar.
#if defined(__GNUC__) && !defined(__clang__)
#define NAVSCOPE_KEEP_LOOP _Pragma("GCC unroll 1")
#else
#define NAVSCOPE_KEEP_LOOP
#endif
