#include "chordcl/engine.hpp"

std::string chordcl::model_version() { return CHORDCL_MODEL_VERSION; }
