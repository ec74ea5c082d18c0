// Prints the chart of a recording, with the easiest capo.
#include <chordcl/engine.hpp>
#include <chordcl/formats.hpp>
#include <iostream>

int main(int argc, char** argv) {
  try {
    if (argc != 2) throw chordcl::UsageError("usage: make_chart FILE");
    chordcl::Engine engine;
    const chordcl::Sheet sheet = chordcl::arrange(engine.analyse(argv[1]), {.auto_capo = true});
    std::cout << chordcl::format_named("text")->write(sheet);
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
