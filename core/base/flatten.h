#pragma once

/// Inlines everything that a hot function calls. Under AddressSanitizer that takes minutes to compile.
#if defined(__GNUC__) && !defined(__SANITIZE_ADDRESS__)
#define NAVSCOPE_FLATTEN [[gnu::flatten]]
#else
#define NAVSCOPE_FLATTEN
#endif
