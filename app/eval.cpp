#include "chordcl/scoring.hpp"
#include "commands.hpp"
#include "console.hpp"

namespace chordcl::app {

int run(const EvalCommand& command) {
  const ScoreReport report = score_files(command.reference, command.estimate);
  for (const std::string& failure : report.failures) print_message(failure);
  // A score for some of the files would pass for a score of all.
  if (!report.failures.empty()) return EXIT_FAILURE;
  print_result(command.json ? scores_json(report) : scores_table(report));
  return EXIT_SUCCESS;
}

}  // namespace chordcl::app
