cmake_minimum_required(VERSION 3.25)
project(navscope_stream_example LANGUAGES CXX)

find_package(navscope 0.1 REQUIRED)

add_executable(stream main.cpp)
target_link_libraries(stream PRIVATE navscope::navscope)
