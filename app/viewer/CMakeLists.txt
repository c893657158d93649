# vcpkg gives Dear ImGui a CMake package, and Debian a pkg-config file.
find_package(imgui CONFIG QUIET)
if(NOT TARGET imgui::imgui)
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
    find_path(IMGUI_BACKENDS_DIR imgui_impl_glfw.h HINTS ${imgui_INCLUDE_DIRS} PATH_SUFFIXES backends REQUIRED)
    target_include_directories(PkgConfig::imgui INTERFACE ${IMGUI_BACKENDS_DIR})
    add_library(imgui::imgui ALIAS PkgConfig::imgui)
endif()
find_package(glfw3 3.3 REQUIRED)
find_package(Threads REQUIRED)
find_program(GLAD_PROGRAM glad REQUIRED)

set(glad_folder ${CMAKE_CURRENT_BINARY_DIR}/glad)
add_custom_command(
    OUTPUT ${glad_folder}/src/gl.c ${glad_folder}/include/glad/gl.h
    COMMAND ${GLAD_PROGRAM} --api gl:core=3.3 --extensions= --reproducible --quiet --out-path ${glad_folder} c
    COMMENT "Generating the OpenGL loader"
    VERBATIM)
add_library(navscope_glad STATIC ${glad_folder}/src/gl.c)
target_include_directories(navscope_glad SYSTEM PUBLIC ${glad_folder}/include)

# Each shader becomes a string in the program. Changing one configures the build again.
file(GLOB shader_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shader_files})
set(shader_table "")
foreach(shader_file IN LISTS shader_files)
    cmake_path(GET shader_file FILENAME shader_name)
    file(READ ${shader_file} shader_text)
    string(APPEND shader_table "{\"${shader_name}\", R\"glsl(${shader_text})glsl\"},\n")
endforeach()
file(CONFIGURE OUTPUT generated/shader_table.inc CONTENT "@shader_table@" @ONLY)

file(GLOB_RECURSE viewer_sources CONFIGURE_DEPENDS *.cpp)
add_library(navscope_viewer STATIC ${viewer_sources})
navscope_compile_by_folder(navscope_viewer)
target_include_directories(navscope_viewer SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_compile_definitions(navscope_viewer PRIVATE GLFW_INCLUDE_NONE)
target_link_libraries(navscope_viewer
    PUBLIC navscope_diagnose Threads::Threads
    PRIVATE navscope_glad imgui::imgui glfw nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS} $<$<BOOL:${WIN32}>:comdlg32>)
if(NOT TARGET PkgConfig::imgui)
    # Debian's Dear ImGui brings stb compiled. Elsewhere it is a header.
    find_path(STB_INCLUDE_DIR stb_image_write.h REQUIRED)
    file(CONFIGURE OUTPUT stb.cpp CONTENT "#define STB_IMAGE_WRITE_IMPLEMENTATION\n#include <stb_image_write.h>\n")
    target_sources(navscope_viewer PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/stb.cpp)
    target_include_directories(navscope_viewer SYSTEM PRIVATE ${STB_INCLUDE_DIR})
endif()
# The heavy loops are in core; more optimisation than this only lengthens the build.
target_compile_options(navscope_viewer PRIVATE $<$<AND:$<CONFIG:Release>,$<NOT:$<BOOL:${MSVC}>>>:-O1>)
set_source_files_properties(platform/desktop_windows.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
target_precompile_headers(navscope_viewer PRIVATE
    <algorithm> <filesystem> <functional> <future> <map> <memory> <optional> <span> <string> <variant> <vector>
    <fmt/format.h> <glm/common.hpp> <glm/geometric.hpp> <glm/mat4x4.hpp> <imgui.h> <tl/expected.hpp>)
