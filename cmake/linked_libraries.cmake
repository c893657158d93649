# The compiled libraries that the core links. The installed package includes this file too.
find_package(fmt REQUIRED)
find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(tinyobjloader REQUIRED)
find_package(ZLIB REQUIRED)
# Part of the C library on Linux.
find_package(Iconv REQUIRED)
# Debian compiles tinygltf. Elsewhere it is a header, which core/CMakeLists.txt compiles.
find_package(TinyGLTF QUIET)
