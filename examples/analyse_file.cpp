// Prints the chords of each file named.
#include <chordcl/chordcl.hpp>
#include <iostream>

int main(int argc, char** argv) {
  try {
    chordcl::Analyser analyser;
    for (int index = 1; index < argc; ++index) {
      for (const chordcl::Chord& chord : analyser.analyse(argv[index]).chords) {
        std::cout << chord.start << '\t' << chord.end << '\t' << chord.label << '\n';
      }
    }
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
