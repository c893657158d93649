# The compiled libraries that the core links. The installed package includes this file too.
find_package(fmt REQUIRED)
find_package(assimp REQUIRED)
find_package(draco REQUIRED)
find_package(hwy CONFIG REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(tinyobjloader REQUIRED)
find_package(ZLIB REQUIRED)
# Debian's libyaml has no CMake package.
if(NOT TARGET navscope::yaml)
    find_path(YAML_INCLUDE_DIR yaml.h REQUIRED)
    find_library(YAML_LIBRARY yaml REQUIRED)
    add_library(navscope::yaml UNKNOWN IMPORTED)
    set_target_properties(navscope::yaml PROPERTIES
        IMPORTED_LOCATION ${YAML_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${YAML_INCLUDE_DIR})
endif()
if(NOT WIN32)
    find_package(Iconv REQUIRED)
endif()
# Debian compiles tinygltf. Elsewhere it is a header, which core/CMakeLists.txt compiles.
find_package(TinyGLTF QUIET)
