# cmake -DINPUT=page.html -DOUTPUT=whole.html [-DGENERATED=FOLDER] -P inline.cmake
#
# Makes one file of a page and its parts. "<!--#include FILE-->" becomes that file, from the page's
# folder or else from GENERATED. A script's imports become the modules that they name, each once, so
# the modules of one script share a scope and their top-level names must differ.
cmake_minimum_required(VERSION 3.22)

function(read_whole file result)
  file(READ "${file}" text)
  cmake_path(GET file PARENT_PATH folder)
  set(modules "")
  while(text MATCHES "(^|\n)import {[^}]*} from \"([^\"]+)\";")
    cmake_path(ABSOLUTE_PATH CMAKE_MATCH_2 BASE_DIRECTORY "${folder}" NORMALIZE OUTPUT_VARIABLE part)
    string(REPLACE "${CMAKE_MATCH_0}" "" text "${text}")
    get_property(imported GLOBAL PROPERTY imported)
    if(NOT part IN_LIST imported)
      set_property(GLOBAL APPEND PROPERTY imported "${part}")
      read_whole("${part}" module)
      string(APPEND modules "${module}\n")
    endif()
  endwhile()
  if(file MATCHES "\\.js$")
    string(REGEX REPLACE "(^|\n)export " "\\1" text "${text}")
  endif()

  string(REGEX MATCHALL "<!--#include [^>]+-->" marks "${text}")
  foreach(mark ${marks})
    string(REGEX REPLACE "<!--#include (.+)-->" "\\1" name "${mark}")
    set_property(GLOBAL PROPERTY imported "")
    if(EXISTS "${folder}/${name}")
      read_whole("${folder}/${name}" part)
    else()
      file(READ "${GENERATED}/${name}" part)
    endif()
    string(REPLACE "${mark}" "${part}" text "${text}")
  endforeach()
  set(${result} "${modules}${text}" PARENT_SCOPE)
endfunction()

read_whole("${INPUT}" whole)
file(WRITE "${OUTPUT}" "${whole}")
