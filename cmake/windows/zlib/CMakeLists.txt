# zlib's own build for Windows needs files that Debian leaves out. assimp needs the reader from minizip.
cmake_minimum_required(VERSION 3.25)
project(zlib C)

file(GLOB sources ${SOURCE}/*.c)
set(minizip ${SOURCE}/contrib/minizip)
add_library(z STATIC ${sources} ${minizip}/ioapi.c ${minizip}/unzip.c)
target_include_directories(z PRIVATE ${SOURCE})
install(FILES ${SOURCE}/zlib.h ${SOURCE}/zconf.h ${minizip}/ioapi.h ${minizip}/unzip.h TYPE INCLUDE)
install(TARGETS z)
