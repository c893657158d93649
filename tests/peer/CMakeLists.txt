# Debian's Recast and Detour as the yardstick for tests and benchmarks.
find_library(DETOUR_TILE_CACHE_LIBRARY DetourTileCache REQUIRED)

file(GLOB peer_sources CONFIGURE_DEPENDS *.cpp)
add_library(navscope_peer STATIC ${peer_sources})
navscope_compile_by_folder(navscope_peer)
target_link_libraries(navscope_peer PUBLIC navscope_diagnose ${DETOUR_TILE_CACHE_LIBRARY})

navscope_add_tests(peer_tests comparisons navscope_peer)
