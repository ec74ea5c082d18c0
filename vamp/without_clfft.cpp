// Stands in for dsp/opencl/clfft.cpp, which would bring OpenCL with it.
#include "chordcl/errors.hpp"
#include "dsp/opencl/clfft.hpp"

std::unique_ptr<chordcl::dsp::Fft> chordcl::dsp::make_clfft(Tape&) {
  throw DeviceError("the plugin has no clFFT");
}
