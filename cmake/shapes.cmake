# Writes to `output` the shapes that the kernels take from a chord model's safetensors file.
function(chordcl_write_shapes weights output)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${weights})
  chordcl_read_integers(header_size ${weights} 0 4)
  file(READ ${weights} header OFFSET 8 LIMIT ${header_size})
  string(JSON hidden GET "${header}" networks.0.chroma.expand shape 0)
  string(JSON channels GET "${header}" networks.0.chroma.expand shape 1)
  string(JSON taps GET "${header}" decimation_filter shape 0)
  string(JSON count GET "${header}" offsets shape 0)
  string(JSON start GET "${header}" offsets data_offsets 0)
  chordcl_read_integers(offsets ${weights} "8 + ${header_size} + ${start}" "4 * ${count}")
  list(JOIN offsets ", " offsets)
  file(CONFIGURE OUTPUT ${output} CONTENT [[
#define OFFSETS @offsets@
#define OFFSET_COUNT @count@
#define DECIMATION_TAPS @taps@
#define HIDDEN ((@hidden@ + 15) / 16 * 16)
#define CHANNELS @channels@
]])
endfunction()

# A list of signed 32-bit integers, stored with the low byte first.
function(chordcl_read_integers result file offset size)
  math(EXPR offset ${offset})
  math(EXPR size ${size})
  file(READ ${file} digits OFFSET ${offset} LIMIT ${size} HEX)
  string(REGEX REPLACE "(..)(..)(..)(..)" "0x\\4\\3\\2\\1;" words ${digits})
  foreach(word ${words})
    math(EXPR value "(${word} ^ 0x80000000) - 0x80000000")
    list(APPEND values ${value})
  endforeach()
  set(${result} ${values} PARENT_SCOPE)
endfunction()
