# A static TBB needs it, and does not look for it.
find_package(Threads REQUIRED)
find_package(TBB REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)

add_library(navscope_jobs STATIC jobs/thread_pool.cpp)
target_link_libraries(navscope_jobs PUBLIC navscope_core PRIVATE TBB::tbb)

add_library(navscope_no_window STATIC no_window/no_window.cpp)
target_link_libraries(navscope_no_window PUBLIC navscope_diagnose)
if(NAVSCOPE_WINDOW)
    add_subdirectory(viewer)
endif()

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(navscope ${cli_sources})
navscope_compile_by_folder(navscope)
navscope_add_windows_resources(navscope)
target_link_libraries(navscope PRIVATE
    navscope_jobs $<IF:$<BOOL:${NAVSCOPE_WINDOW}>,navscope_viewer,navscope_no_window>
    CLI11::CLI11 nlohmann_json::nlohmann_json pugixml::pugixml)
target_compile_definitions(navscope PRIVATE NAVSCOPE_VERSION="${PROJECT_VERSION}")
# It only reads flags and prints results.
if(NOT MSVC)
    target_compile_options(navscope PRIVATE $<$<CONFIG:Release>:-O1>)
endif()

# The program finds its samples from its own place, so it holds no path of the build's.
file(RELATIVE_PATH to_assets ${PROJECT_BINARY_DIR} ${PROJECT_SOURCE_DIR}/assets)
file(CREATE_LINK ${to_assets} ${PROJECT_BINARY_DIR}/samples SYMBOLIC RESULT link_error)
if(link_error)
    file(COPY ${PROJECT_SOURCE_DIR}/assets/ DESTINATION ${PROJECT_BINARY_DIR}/samples)
endif()
