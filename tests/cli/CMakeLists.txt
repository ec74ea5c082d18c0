add_library(failing_device MODULE failing_device.cpp)
chordcl_configure(failing_device)
target_link_libraries(failing_device PRIVATE ${CMAKE_DL_LIBS})
