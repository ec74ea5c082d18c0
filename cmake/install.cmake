# What `cmake --install` and the Debian package hold.
add_custom_target(chordcl_installable ALL)
add_dependencies(chordcl_installable chordcl chordcl_api)
install(TARGETS chordcl)

install(TARGETS chordcl_api EXPORT chordcl INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/ TYPE INCLUDE)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/chordcl)
install(EXPORT chordcl NAMESPACE chordcl:: FILE chordcl-config.cmake DESTINATION ${package_folder})
include(CMakePackageConfigHelpers)
write_basic_package_version_file(chordcl-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/chordcl-config-version.cmake DESTINATION ${package_folder})

# The program writes these from the declarations of its options.
function(chordcl_install_reference kind name folder)
  set(file ${PROJECT_BINARY_DIR}/reference/${name})
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/reference)
  add_custom_command(OUTPUT ${file} COMMAND chordcl --generate ${kind} > ${file} DEPENDS chordcl)
  target_sources(chordcl_installable PRIVATE ${file})
  install(FILES ${file} DESTINATION ${folder})
endfunction()
chordcl_install_reference(man chordcl.1 ${CMAKE_INSTALL_MANDIR}/man1)
chordcl_install_reference(bash chordcl ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
chordcl_install_reference(zsh _chordcl ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
chordcl_install_reference(fish chordcl.fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)

install(DIRECTORY docs/ TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)

string(REGEX MATCH "^[0-9]+" avformat_major "${chordcl_ffmpeg_libavformat_VERSION}")
set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The chordcl authors")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION sound)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Finds the chords of recordings or of a microphone's sound, through OpenCL on a\nCPU or a GPU, and writes charts, lead sheets and files for research.")
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are loaded at run time, where dpkg-shlibdeps cannot see them. PoCL is named outright:
# other OpenCL drivers can be installed without their hardware.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "pocl-opencl-icd, libavformat${avformat_major}, libportaudio2")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS libasound2-plugins)
include(CPack)
