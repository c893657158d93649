cmake_minimum_required(VERSION 3.25)
project(navscope_example LANGUAGES CXX)

set(NAVSCOPE_GIT_URL "" CACHE STRING "Where to fetch navscope from; empty to use the one that is installed")
set(NAVSCOPE_GIT_TAG main CACHE STRING "The commit, tag or branch to fetch")

if(NAVSCOPE_GIT_URL)
    include(FetchContent)
    FetchContent_Declare(navscope GIT_REPOSITORY ${NAVSCOPE_GIT_URL} GIT_TAG ${NAVSCOPE_GIT_TAG})
    FetchContent_MakeAvailable(navscope)
else()
    find_package(navscope 0.1 REQUIRED)
endif()

add_executable(example main.cpp)
target_link_libraries(example PRIVATE navscope::navscope)
