#pragma once

#include "dsp/fft.hpp"

namespace chordcl::dsp {

/// The same transform through clFFT, between a kernel that cuts windows and one for magnitudes.
std::unique_ptr<Fft> make_clfft(Tape& tape);

}  // namespace chordcl::dsp
