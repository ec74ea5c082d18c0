chordcl_test(test_engine chordcl_engine chordcl_opencl ${CMAKE_DL_LIBS})
add_dependencies(test_engine chordcl)
