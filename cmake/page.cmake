# Embeds the play-along page and the book in chordcl_formats, each as one file.
file(GLOB page_parts CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/page/*)
foreach(name page book)
  set(whole ${CMAKE_CURRENT_BINARY_DIR}/${name}.html)
  add_custom_command(OUTPUT ${whole} DEPENDS ${page_parts} ${CMAKE_CURRENT_LIST_DIR}/inline.cmake
    COMMAND ${CMAKE_COMMAND} -DINPUT=${PROJECT_SOURCE_DIR}/assets/page/${name}.html -DOUTPUT=${whole}
            -P ${CMAKE_CURRENT_LIST_DIR}/inline.cmake VERBATIM)
  target_sources(chordcl_formats PRIVATE ${whole})
  chordcl_embed(chordcl_formats ${name}_html ${whole})
endforeach()
