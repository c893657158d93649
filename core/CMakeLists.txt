find_package(glm REQUIRED)
find_package(tl-expected REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS *.cpp)
list(FILTER core_sources EXCLUDE REGEX "/core/api/(diagnose/)?[^/]*$")
# Nothing in navscope.h reaches the diagnoses or the engines.
file(GLOB_RECURSE diagnose_sources CONFIGURE_DEPENDS diagnose/*.cpp backend/recast/*.cpp)
file(GLOB_RECURSE file_sources CONFIGURE_DEPENDS io/*.cpp project/*.cpp)
list(REMOVE_ITEM core_sources ${diagnose_sources} ${file_sources})

# These are part of the core, and apart only because they compile much faster with less optimisation.
add_library(navscope_files OBJECT ${file_sources})
set(moderate_optimisation $<$<AND:$<CONFIG:Release>,$<NOT:$<BOOL:${MSVC}>>>:-O2>)
target_compile_options(navscope_files PRIVATE ${moderate_optimisation})
add_library(navscope_core STATIC ${core_sources} $<TARGET_OBJECTS:navscope_files>)

set(format_libraries meshoptimizer::meshoptimizer ZLIB::ZLIB navscope::yaml
    # Single precision would move a vertex 5 km from the origin by a quarter of a millimetre.
    tinyobjloader::tinyobjloader_double)
if(NOT WIN32)
    list(APPEND format_libraries Iconv::Iconv)
endif()
if(TARGET TinyGLTF::TinyGLTF)
    list(APPEND format_libraries TinyGLTF::TinyGLTF)
else()
    find_path(TINYGLTF_INCLUDE_DIR tiny_gltf.h REQUIRED)
    file(CONFIGURE OUTPUT tiny_gltf.cpp CONTENT "#define TINYGLTF_IMPLEMENTATION\n#include <tiny_gltf.h>\n")
    set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/tiny_gltf.cpp PROPERTIES COMPILE_OPTIONS -w)
    target_sources(navscope_files PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/tiny_gltf.cpp)
    target_include_directories(navscope_files SYSTEM PRIVATE ${TINYGLTF_INCLUDE_DIR})
    target_compile_definitions(navscope_files PRIVATE TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE)
endif()
# After tinygltf: Debian's Draco exports another version of it, which crashes when it takes the place of ours.
list(APPEND format_libraries draco::draco assimp::assimp)
# Used as a header alone.
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
target_include_directories(navscope_files SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})

foreach(target navscope_files navscope_core)
    # Users of the installed library do not need the header-only dependencies.
    target_link_libraries(${target}
        PUBLIC $<BUILD_INTERFACE:navscope_options> fmt::fmt $<BUILD_INTERFACE:glm::glm> $<BUILD_INTERFACE:tl::expected>
        PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> ${format_libraries})
    navscope_compile_by_folder(${target})
endforeach()

target_link_libraries(navscope_core PRIVATE hwy::hwy)

# GCC packs the two halves of a point into one register by way of memory, which stalls the searches.
target_compile_options(navscope_core PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
# A folder is one translation unit, and GCC stops inlining in a unit that large before it comes to the inner loops.
target_compile_options(navscope_core PRIVATE
    $<$<AND:$<CXX_COMPILER_ID:GNU>,$<CONFIG:Release>>:--param=inline-unit-growth=300 --param=max-inline-insns-auto=60>)

if(NAVSCOPE_DIAGNOSE OR NAVSCOPE_PROGRAM OR NAVSCOPE_TESTS OR NAVSCOPE_FUZZERS)
    find_path(RECAST_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation REQUIRED)
    find_library(RECAST_LIBRARY Recast REQUIRED)
    find_library(DETOUR_LIBRARY Detour REQUIRED)
    find_library(DETOUR_CROWD_LIBRARY DetourCrowd REQUIRED)
    add_library(navscope_diagnose STATIC ${diagnose_sources})
    navscope_compile_by_folder(navscope_diagnose)
    target_include_directories(navscope_diagnose SYSTEM PUBLIC $<BUILD_INTERFACE:${RECAST_INCLUDE_DIR}>)
    target_link_libraries(navscope_diagnose PUBLIC navscope_core ${RECAST_LIBRARY} ${DETOUR_CROWD_LIBRARY} ${DETOUR_LIBRARY})
    # Its time is spent in the bake and in Recast.
    target_compile_options(navscope_diagnose PRIVATE ${moderate_optimisation})
endif()

file(GLOB api_sources CONFIGURE_DEPENDS api/*.cpp)
add_library(navscope_api STATIC ${api_sources})
navscope_compile_by_folder(navscope_api)
add_library(navscope::navscope ALIAS navscope_api)
set_target_properties(navscope_api PROPERTIES EXPORT_NAME navscope)
target_include_directories(navscope_api PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/api/include>)
target_compile_features(navscope_api PUBLIC cxx_std_17)
target_link_libraries(navscope_api PRIVATE navscope_core)

if(TARGET navscope_diagnose)
    add_library(navscope_diagnose_api STATIC api/diagnose/level.cpp)
    add_library(navscope::diagnose ALIAS navscope_diagnose_api)
    set_target_properties(navscope_diagnose_api PROPERTIES EXPORT_NAME diagnose)
    target_link_libraries(navscope_diagnose_api PUBLIC navscope_api PRIVATE navscope_diagnose)
    target_compile_options(navscope_diagnose_api PRIVATE ${moderate_optimisation})
endif()
