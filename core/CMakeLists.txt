find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(tl-expected REQUIRED)

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS *.cpp)
add_library(navscope_core STATIC ${core_sources})
target_link_libraries(navscope_core PUBLIC navscope_options fmt::fmt glm::glm tl::expected)
