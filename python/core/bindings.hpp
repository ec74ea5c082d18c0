#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <chrono>
#include <initializer_list>
#include <string>
#include <string_view>

#include "chordcl/devices.hpp"
#include "chordcl/errors.hpp"
#include "chordcl/song.hpp"

/// `chordcl._core`, which the package in python/chordcl wraps. `_core.pyi` there declares it.
namespace chordcl::python {

namespace nb = nanobind;
using namespace nb::literals;
using WithoutGil = nb::call_guard<nb::gil_scoped_release>;

struct Options {
  AnalysisOptions analysis;
  DeviceOptions device;
};

void bind_options(nb::module_& module);
void bind_song(nb::module_& module);
void bind_edits(nb::module_& module);
void bind_files(nb::module_& module);
void bind_streams(nb::module_& module);

/// A message may hold a file's name, which need not be UTF-8.
nb::str message_text(std::string_view text);
nb::list message_list(const std::vector<std::string>& messages);

/// The enumerator at the place of `name` in `names`.
template <typename Enum>
Enum choice(std::string_view what, std::string_view name,
            std::initializer_list<std::string_view> names) {
  const auto* found = std::ranges::find(names, name);
  if (found != names.end()) return static_cast<Enum>(found - names.begin());
  std::string message = std::string(what) + " must be one of";
  for (const std::string_view known : names) message += " '" + std::string(known) + "',";
  throw UsageError(message + " not '" + std::string(name) + "'");
}

void check_range(std::string_view what, double value, int lowest, int highest);

/// Lets Ctrl-C end long work that is done without the GIL.
class SignalWatch {
 public:
  /// Throws what a signal's handler raised. It takes the GIL only ten times a second.
  void check() {
    const auto now = std::chrono::steady_clock::now();
    if (now - last_ < std::chrono::milliseconds(100)) return;
    last_ = now;
    const nb::gil_scoped_acquire gil;
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
  }

 private:
  std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

}  // namespace chordcl::python
