#include "chordcl/engine.hpp"

namespace chordcl {
namespace {

constexpr const char* kNoDecoders = "this build has no decoders: it analyses only samples";

}  // namespace

struct Engine::State {};

Engine::Engine(DeviceOptions) {}  // NOLINT(performance-unnecessary-value-param)
Engine::~Engine() = default;

void Engine::analyse(const Batch&) { throw UsageError(kNoDecoders); }

Song Engine::analyse(const std::filesystem::path&, const AnalysisOptions&) {
  throw UsageError(kNoDecoders);
}

std::vector<StageProfile> Engine::profile() const { return {}; }

}  // namespace chordcl
