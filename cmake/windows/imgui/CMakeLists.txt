# Dear ImGui has no build of its own. This lays it out as vcpkg's port does.
cmake_minimum_required(VERSION 3.25)
project(imgui CXX)

set(extras backends/imgui_impl_glfw backends/imgui_impl_opengl3 misc/cpp/imgui_stdlib)
list(TRANSFORM extras PREPEND ${SOURCE}/)
list(TRANSFORM extras APPEND .cpp OUTPUT_VARIABLE extra_sources)
list(TRANSFORM extras APPEND .h OUTPUT_VARIABLE extra_headers)
file(GLOB sources ${SOURCE}/*.cpp)
file(GLOB headers ${SOURCE}/*.h)
add_library(imgui STATIC ${sources} ${extra_sources})
target_include_directories(imgui PRIVATE ${SOURCE} ${CMAKE_INSTALL_PREFIX}/include)

install(FILES ${headers} ${extra_headers} TYPE INCLUDE)
install(TARGETS imgui EXPORT imgui-config INCLUDES DESTINATION include)
install(EXPORT imgui-config NAMESPACE imgui:: DESTINATION share/cmake/imgui)
