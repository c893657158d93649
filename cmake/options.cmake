option(NAVSCOPE_WARNINGS_AS_ERRORS "Fail the build on any warning" OFF)
option(NAVSCOPE_TESTS "Build the tests and benchmarks" ON)
option(NAVSCOPE_SANITIZERS "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

# What every target of ours is compiled with.
add_library(navscope_options INTERFACE)
target_include_directories(navscope_options INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_options(navscope_options INTERFACE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
    $<$<BOOL:${NAVSCOPE_WARNINGS_AS_ERRORS}>:-Werror>
    # Results must be the same bits on every processor, and fused multiply-adds round differently.
    -ffp-contract=off
    -fno-math-errno)

if(NAVSCOPE_SANITIZERS)
    set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
    target_compile_options(navscope_options INTERFACE ${sanitizers} -fno-omit-frame-pointer)
    target_compile_definitions(navscope_options INTERFACE _GLIBCXX_ASSERTIONS)
    target_link_options(navscope_options INTERFACE ${sanitizers})
endif()
