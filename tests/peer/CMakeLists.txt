# Debian's Recast and Detour, the yardstick for tests and benchmarks. The program never links them.
find_path(RECAST_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation REQUIRED)
find_library(RECAST_LIBRARY Recast REQUIRED)
find_library(DETOUR_LIBRARY Detour REQUIRED)
find_library(DETOUR_CROWD_LIBRARY DetourCrowd REQUIRED)
find_library(DETOUR_TILE_CACHE_LIBRARY DetourTileCache REQUIRED)

file(GLOB peer_sources CONFIGURE_DEPENDS *.cpp)
add_library(navscope_peer STATIC ${peer_sources})
navscope_compile_by_folder(navscope_peer)
target_include_directories(navscope_peer SYSTEM PUBLIC ${RECAST_INCLUDE_DIR})
target_link_libraries(navscope_peer
    PUBLIC navscope_core ${RECAST_LIBRARY} ${DETOUR_LIBRARY} ${DETOUR_CROWD_LIBRARY} ${DETOUR_TILE_CACHE_LIBRARY})

navscope_add_tests(peer_tests comparisons navscope_peer)
