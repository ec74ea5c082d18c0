#pragma once

/// Compiles a function a second time for an x86 extension, which is used where the CPU has it.
/// The choice is made before ThreadSanitizer has started, and would crash it.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && \
    !defined(__SANITIZE_THREAD__)
#define CHORDCL_ALSO_FOR(extension) [[gnu::target_clones(extension, "default")]]
#else
#define CHORDCL_ALSO_FOR(extension)
#endif
