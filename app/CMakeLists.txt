find_package(TBB REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_library(navscope_jobs STATIC jobs/thread_pool.cpp)
target_link_libraries(navscope_jobs PUBLIC navscope_core PRIVATE TBB::tbb)

add_subdirectory(viewer)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(navscope ${cli_sources})
target_link_libraries(navscope PRIVATE navscope_jobs navscope_viewer CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(navscope PRIVATE
    NAVSCOPE_VERSION="${PROJECT_VERSION}" NAVSCOPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
