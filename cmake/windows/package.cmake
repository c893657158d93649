# The zip for Windows: one folder that runs where it is unpacked. It is the install component "windows".
set(in_zip COMPONENT windows EXCLUDE_FROM_ALL)
install(TARGETS navscope DESTINATION . ${in_zip})
install(DIRECTORY assets/ DESTINATION samples ${in_zip} PATTERN *.py EXCLUDE PATTERN __pycache__ EXCLUDE)
install(DIRECTORY docs DESTINATION . ${in_zip} PATTERN *.py EXCLUDE PATTERN __pycache__ EXCLUDE)
install(FILES README.md LICENSE DESTINATION . ${in_zip})

# From Debian: the fonts go beside the program in the build too.
if(NAVSCOPE_WINDOWS_LIBRARIES)
    file(GLOB_RECURSE fonts /usr/share/fonts/*)
    list(FILTER fonts INCLUDE REGEX "/(Inter-(Regular|SemiBold).otf|DroidSansFallbackFull.ttf|MaterialIcons-Regular.ttf)$")
    file(COPY ${fonts} DESTINATION ${PROJECT_BINARY_DIR}/fonts FOLLOW_SYMLINK_CHAIN)
    install(DIRECTORY ${PROJECT_BINARY_DIR}/fonts ${NAVSCOPE_WINDOWS_LIBRARIES}/licences DESTINATION . ${in_zip})
    foreach(package fonts-inter fonts-droid-fallback fonts-material-design-icons-iconfont mingw-w64-common gcc-mingw-w64-base
            python3-glad)
        install(FILES /usr/share/doc/${package}/copyright DESTINATION licences RENAME ${package}.txt ${in_zip})
    endforeach()
    # Debian's copyright files refer to these.
    install(FILES /usr/share/common-licenses/Apache-2.0 /usr/share/common-licenses/GPL-3 DESTINATION licences ${in_zip})
endif()

set(CPACK_GENERATOR ZIP)
set(CPACK_PACKAGE_FILE_NAME navscope-${PROJECT_VERSION}-windows)
set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};navscope;windows;/")
