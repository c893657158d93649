option(NAVSCOPE_PROGRAM "Build the navscope program, and not the library alone" ${PROJECT_IS_TOP_LEVEL})
option(NAVSCOPE_DIAGNOSE "Build navscope::diagnose even without the program; needs Recast" OFF)
option(NAVSCOPE_WINDOW "Give the program its window; off, nothing needs OpenGL, GLFW or Dear ImGui" ON)
option(NAVSCOPE_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(NAVSCOPE_WARNINGS_AS_ERRORS "Fail the build on any warning" OFF)
option(NAVSCOPE_SANITIZERS "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(NAVSCOPE_FUZZERS "Build the libFuzzer targets; needs Clang" OFF)

# What every target of ours is compiled with. Results must be the same bits on every processor, and fused multiply-adds
# round differently.
add_library(navscope_options INTERFACE)
target_include_directories(navscope_options INTERFACE ${PROJECT_SOURCE_DIR})
if(MSVC)
    target_compile_options(navscope_options INTERFACE /W3 /wd5030 /utf-8 /permissive- /bigobj /fp:precise
        $<$<BOOL:${NAVSCOPE_WARNINGS_AS_ERRORS}>:/WX>)
    target_compile_definitions(navscope_options INTERFACE _CRT_SECURE_NO_WARNINGS)
else()
    target_compile_options(navscope_options INTERFACE
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
        $<$<BOOL:${NAVSCOPE_WARNINGS_AS_ERRORS}>:-Werror>
        # GCC takes the sources of a joined folder for headers.
        $<$<AND:$<BOOL:${CMAKE_UNITY_BUILD}>,$<CXX_COMPILER_ID:GNU>>:-Wno-subobject-linkage>
        -ffp-contract=off
        -fno-math-errno)
endif()

if(WIN32)
    target_compile_definitions(navscope_options INTERFACE NOMINMAX=1 WIN32_LEAN_AND_MEAN)
endif()

if(NAVSCOPE_SANITIZERS)
    set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
    target_compile_options(navscope_options INTERFACE ${sanitizers} -fno-omit-frame-pointer)
    target_compile_definitions(navscope_options INTERFACE _GLIBCXX_ASSERTIONS)
    target_link_options(navscope_options INTERFACE ${sanitizers})
endif()
if(NAVSCOPE_FUZZERS)
    target_compile_options(navscope_options INTERFACE -fsanitize=fuzzer-no-link)
endif()

# With CMAKE_UNITY_BUILD, makes each layer of the target, such as core/io with its sub-folders, one translation unit.
# That builds several times as fast.
function(navscope_compile_by_folder target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
        cmake_path(GET source PARENT_PATH folder)
        # The systems' headers define macros, such as `near`, that must not reach other sources. A source in a
        # `simd` folder includes itself once for each instruction set, which Highway can do for one source only.
        if(source MATCHES "^\\$<|_windows.cpp$|/simd/[^/]*$|\\.rc$")
            continue()
        endif()
        cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
        string(REGEX REPLACE "^((tests/)?core/[^/]+|tests/app/[^/]+|app/viewer/[^/]+)/.*" "\\1" folder "${folder}")
        string(MAKE_C_IDENTIFIER "${folder}" folder)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP "${folder}")
    endforeach()
endfunction()

# Gives a program the icon and the manifest, under any compiler.
function(navscope_add_windows_resources target)
    if(WIN32)
        target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/packaging/navscope.rc)
        target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/packaging)
        target_link_options(${target} PRIVATE $<$<BOOL:${MSVC}>:/MANIFEST:NO>)
    endif()
endfunction()
