add_library(faulty_driver MODULE faulty_driver.cpp)
chordcl_configure(faulty_driver)
target_link_libraries(faulty_driver PRIVATE ${CMAKE_DL_LIBS})
