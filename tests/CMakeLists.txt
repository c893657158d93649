find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)

# Builders, catalogues and oracles that tests and benchmarks share.
file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(navscope_test_support STATIC ${support_sources})
navscope_compile_by_folder(navscope_test_support)
target_link_libraries(navscope_test_support PUBLIC navscope_diagnose GTest::gmock)
target_compile_definitions(navscope_test_support PUBLIC NAVSCOPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# Test bodies are mostly macros, which take far longer to optimise than to run.
set(test_optimisation $<$<NOT:$<BOOL:${MSVC}>>:-O0> $<$<BOOL:${MINGW}>:-Wa,-mbig-obj>)

add_executable(test_header EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(test_header PRIVATE navscope_test_support)
target_compile_options(test_header PRIVATE ${test_optimisation})
target_precompile_headers(test_header PRIVATE <gmock/gmock.h> <gtest/gtest.h>)

# Makes the test program `name` from every .cpp under `folder`, and gives it to CTest as one test.
function(navscope_add_tests name folder)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    add_executable(${name} ${PROJECT_SOURCE_DIR}/tests/main.cpp ${sources})
    navscope_compile_by_folder(${name})
    target_link_libraries(${name} PRIVATE navscope_test_support ${ARGN})
    target_compile_options(${name} PRIVATE ${test_optimisation})
    target_precompile_headers(${name} REUSE_FROM test_header)
    add_test(NAME ${name} COMMAND ${name} --gtest_brief=1)
    set_tests_properties(${name} PROPERTIES TIMEOUT 600)
endfunction()

navscope_add_tests(core_tests core navscope_diagnose_api navscope_fuzz_targets hwy::hwy)

# The other tests and the benchmarks start processes, drive an X server or read /proc.
if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
    navscope_add_windows_resources(core_tests)
    return()
endif()

if(NAVSCOPE_PROGRAM AND NAVSCOPE_WINDOW)
    navscope_add_tests(app_tests app navscope_jobs navscope_viewer nlohmann_json::nlohmann_json)
    add_dependencies(app_tests navscope)
    target_compile_definitions(app_tests PRIVATE NAVSCOPE_PROGRAM="$<TARGET_FILE:navscope>")
    add_subdirectory(ui)
endif()

# Here for the compiler's warnings and the lint. .ci/embed builds it as users do.
add_executable(embed_example ${PROJECT_SOURCE_DIR}/examples/embed/main.cpp)
target_link_libraries(embed_example PRIVATE navscope::navscope navscope_options)

add_executable(stream_example ${PROJECT_SOURCE_DIR}/examples/stream/main.cpp)
target_link_libraries(stream_example PRIVATE navscope::navscope navscope_options)
add_test(NAME stream_example COMMAND stream_example)

add_executable(client_0_1 released/0.1/client/main.cpp)
target_link_libraries(client_0_1 PRIVATE navscope::navscope navscope_options)
add_test(NAME client_0_1 COMMAND client_0_1 ${CMAKE_CURRENT_SOURCE_DIR}/released/0.1)

add_subdirectory(peer)
add_subdirectory(bench)
add_subdirectory(threads)
