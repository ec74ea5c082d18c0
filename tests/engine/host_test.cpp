// The library as a guest in another program's process.

#include <dlfcn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <cfenv>
#include <clocale>
#include <csignal>
#include <cstdlib>
#include <limits>
#include <thread>

#include "chordcl/engine.hpp"
#include "chordcl/stream.hpp"
#include "tests/support/catch.hpp"

namespace chordcl::test {
namespace {

const std::filesystem::path kBand = source_dir() / "assets/clips/band.ogg";

/// Threads that repeat a task for as long as this lives.
class BusyThreads {
 public:
  explicit BusyThreads(const std::function<void()>& task) {
    for (std::jthread& thread : threads_) {
      thread = std::jthread([task](const std::stop_token& stop) {
        while (!stop.stop_requested()) task();
      });
    }
  }

 private:
  std::array<std::jthread, 2> threads_;
};

/// Line by line, so that a difference names itself.
std::vector<std::string> process_state() {
  std::vector<std::string> lines;
  for (char** variable = environ; *variable; ++variable) lines.emplace_back(*variable);
  sigset_t blocked;
  pthread_sigmask(SIG_SETMASK, nullptr, &blocked);
  for (int number = 1; number < SIGSYS; ++number) {
    struct sigaction action {};
    sigaction(number, nullptr, &action);
    lines.push_back("signal " + std::to_string(number) + " goes to " +
                    std::to_string(reinterpret_cast<std::uintptr_t>(action.sa_handler)) +
                    (sigismember(&blocked, number) ? ", blocked" : ""));
  }
  lines.push_back("locales " + std::locale().name() + " " + std::setlocale(LC_ALL, nullptr));
  lines.push_back("rounding " + std::to_string(std::fegetround()));
  const volatile float least = std::numeric_limits<float>::min();
  const volatile float subnormal = least / 4;
  lines.emplace_back(subnormal * 4 == least ? "subnormals kept" : "subnormals flushed");
  return lines;
}

std::vector<music::Chord> chords_of(const Song& song) {
  std::vector<music::Chord> chords(song.chords.size());
  std::ranges::transform(song.chords, chords.begin(), &music::TimedChord::chord);
  return chords;
}

}  // namespace

TEST_CASE("an analysis on the built-in device leaves a busy host as it was", "[once]") {
  void* ffmpeg = dlopen("libavutil.so", RTLD_NOW);
  REQUIRE(ffmpeg != nullptr);
  constexpr int kVerbose = 40;
  reinterpret_cast<void (*)(int)>(dlsym(ffmpeg, "av_log_set_level"))(kVerbose);
  const std::locale locale = std::locale::global(std::locale("C.UTF-8"));
  std::fesetround(FE_UPWARD);
  const std::vector before = process_state();
  {
    std::atomic<int> found = 0;
    const BusyThreads busy([&] { found += std::getenv("PATH") != nullptr; });
    Engine engine;
    CHECK(engine.analyse(kBand).chords.size() >= 10);
    CHECK(engine.analyse(source_dir() / "tests/fuzz/inputs/audio/tone.m4a").device == "builtin");
    CHECK(analyse(std::vector<float>(100000), 44100, 1).end > 2);
  }
  CHECK(process_state() == before);
  CHECK(reinterpret_cast<int (*)()>(dlsym(ffmpeg, "av_log_get_level"))() == kVerbose);
  std::fesetround(FE_TONEAREST);
  std::locale::global(locale);
}

// The sanitizers' own state does not survive the fork of a process with threads.
#if !defined(__SANITIZE_THREAD__) && !defined(__SANITIZE_ADDRESS__)
TEST_CASE("a forked child analyses, whatever its parent was doing", "[once]") {
  Engine engine({.device = "builtin"});
  const std::vector expected = chords_of(engine.analyse(kBand));
  const std::vector<float> silence(200000);
  const BusyThreads busy([&] { analyse(silence, 11025, 1); });
  // It has the pool's threads and work in flight.
  SongStream inherited(11025, 1);
  inherited.push(std::vector<float>(600000));
  for (int round = 0; round < 4; ++round) {
    const pid_t child = fork();
    if (child == 0) {
      alarm(120);
      _exit(chords_of(engine.analyse(kBand)) == expected && inherited.finish().end > 50 ? 0 : 1);
    }
    int status = -1;
    waitpid(child, &status, 0);
    CHECK(status == 0);
  }
}
#endif

}  // namespace chordcl::test
