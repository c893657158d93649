file(GLOB bench_sources CONFIGURE_DEPENDS *.cpp)
add_executable(navscope_bench ${bench_sources})
navscope_compile_by_folder(navscope_bench)
target_link_libraries(navscope_bench PRIVATE navscope_jobs navscope_peer navscope_test_support)
