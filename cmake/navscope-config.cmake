# find_package(navscope) gives the target navscope::navscope.
include(${CMAKE_CURRENT_LIST_DIR}/linked_libraries.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/navscope-targets.cmake)
