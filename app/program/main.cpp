#include <cstdlib>
#include <new>

#include "chordcl/terminal.hpp"
#include "console.hpp"
#include "program/command_line.hpp"

namespace chordcl::app {

int run(const PrintCommand& command) {
  print_result(command.text);
  return EXIT_SUCCESS;
}

}  // namespace chordcl::app

int main(int argc, char** argv) {
  using namespace chordcl::app;
  constexpr int kUsageStatus = 2;
  chordcl::terminal::ignore_write_signals();
  try {
    return std::visit([](const auto& command) { return run(command); },
                      parse_command_line(argc, argv));
  } catch (const chordcl::UsageError& error) {
    print_message(std::string(error.what()) + " (see chordcl --help)");
    return kUsageStatus;
  } catch (const std::bad_alloc&) {
    print_message("out of memory");
  } catch (const std::exception& error) {
    print_error(error.what());
  }
  return EXIT_FAILURE;
}
