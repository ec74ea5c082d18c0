#include "tests/support/workspace.hpp"

// What depends on the environment at the start of a process is tested through the program.

namespace chordcl::test {

TEST_CASE("damaged and unwritable caches change nothing but the time", "[opencl]") {
  Workspace().succeed(R"(
    export POCL_CACHE_DIR=/dev/null/unwritable
    pocl=$(chordcl devices | awk '$2 == "cpu" && $3 != "builtin" { print $1 }' | tail -n 1)
    chords() { chordcl --device $pocl -f json "$CLIPS/piano.ogg" "$@"; }
    chords >expected
    XDG_CACHE_HOME=/dev/null/unwritable chords >unwritable &

    cp -r "${XDG_CACHE_HOME:-$HOME/.cache}/chordcl" .
    for entry in chordcl/*; do
      [[ -d $entry ]] || printf damage | dd of="$entry" bs=1 seek=9000 conv=notrunc status=none
    done
    XDG_CACHE_HOME=$PWD chords --verbose >damaged 2>log
    grep -q 'building kernels' log
    XDG_CACHE_HOME=$PWD chords --verbose >mended 2>log
    if grep -q 'building kernels' log; then exit 1; fi
    wait $!
    for result in unwritable damaged mended; do cmp expected $result; done)");
}

TEST_CASE("two devices share a batch, and give the chords of one", "[opencl]") {
  const std::string profiled_devices = Workspace().succeed(R"(
    mkdir songs
    for copy in 1 2 3 4 5 6 7 8; do cp "$CLIPS/band.ogg" songs/$copy.ogg; done
    export POCL_DEVICES='pthread pthread'
    both=$(chordcl devices | awk '$2 == "cpu" { print $1 }' | tail -n 2 | paste -s -d ,)
    chordcl songs -f lab -o one/ --device ${both%,*} 2>log
    chordcl songs -f lab -o two/ --device $both --jobs 1 --profile 2>log
    diff -r one two
    grep -c '^  blocks' log)");
  CHECK(profiled_devices == "2\n");
}

}  // namespace chordcl::test
