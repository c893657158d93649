include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/navscope)
install(TARGETS navscope_api navscope_core EXPORT navscope-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
if(TARGET navscope_diagnose)
    install(TARGETS navscope_diagnose_api navscope_diagnose EXPORT navscope-targets)
endif()
install(DIRECTORY core/api/include/ TYPE INCLUDE)
install(EXPORT navscope-targets NAMESPACE navscope:: DESTINATION ${package_folder})
write_basic_package_version_file(navscope-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/navscope-config.cmake cmake/linked_libraries.cmake
    ${PROJECT_BINARY_DIR}/navscope-config-version.cmake DESTINATION ${package_folder})
install(FILES LICENSE TYPE DOC RENAME copyright)
install(FILES README.md TYPE DOC)
install(DIRECTORY docs examples TYPE DOC)

if(NAVSCOPE_PROGRAM)
    install(TARGETS navscope)
    # core/io/samples.cpp looks here.
    install(DIRECTORY assets/ DESTINATION share/navscope/samples PATTERN *.py EXCLUDE PATTERN __pycache__ EXCLUDE)
endif()
if(NAVSCOPE_PROGRAM AND NAVSCOPE_WINDOW AND UNIX)
    install(FILES packaging/navscope.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
    install(FILES packaging/navscope.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
    install(FILES packaging/navscope.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
    # GLFW opens OpenGL at run time, where dpkg-shlibdeps does not see it.
    set(CPACK_DEBIAN_PACKAGE_DEPENDS libgl1)
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
        "fonts-inter, fonts-droid-fallback, fonts-material-design-icons-iconfont, libgl1-mesa-dri")
endif()

if(WIN32 AND NAVSCOPE_PROGRAM)
    include(cmake/windows/package.cmake)
else()
    set(CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_CONTACT "The navscope project" CACHE STRING "The maintainer of the package")
set(CPACK_PACKAGE_DESCRIPTION "Bakes a level's navigation mesh, and shows why characters stick, detour or stand
still. Includes the command line and a C++ library for games.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "libassimp-dev, libdraco-dev, libfmt-dev, libhwy-dev, libmeshoptimizer-dev, libtinygltf-dev, \
libtinyobjloader-dev, libyaml-dev, zlib1g-dev")
include(CPack)
