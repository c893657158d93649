find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(tl-expected REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(draco REQUIRED)
find_package(PkgConfig REQUIRED)
# Single precision would move a vertex 5 km from the origin by a quarter of a millimetre.
pkg_check_modules(tinyobjloader REQUIRED IMPORTED_TARGET tinyobjloader_double)
pkg_check_modules(tinygltf REQUIRED IMPORTED_TARGET tinygltf)

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS *.cpp)
add_library(navscope_core STATIC ${core_sources})
target_link_libraries(navscope_core
    PUBLIC navscope_options fmt::fmt glm::glm tl::expected
    PRIVATE nlohmann_json::nlohmann_json PkgConfig::tinyobjloader PkgConfig::tinygltf
        meshoptimizer::meshoptimizer draco::draco)
target_compile_definitions(navscope_core PRIVATE TINYOBJLOADER_USE_DOUBLE)
