navscope_add_tests(ui_tests . nlohmann_json::nlohmann_json)
add_dependencies(ui_tests navscope)
# The longest starts first.
set_tests_properties(ui_tests PROPERTIES COST 100)
target_compile_definitions(ui_tests PRIVATE NAVSCOPE_PROGRAM="$<TARGET_FILE:navscope>")

find_package(PkgConfig REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
target_link_libraries(ui_tests PRIVATE PkgConfig::stb)
