#include <new>

#include "chordcl/engine.hpp"
#include "python/core/bindings.hpp"

namespace chordcl::python {
namespace {

void raise_as(const char* kind, const std::exception& error) {
  const nb::object type = nb::module_::import_("chordcl._errors").attr(kind);
  PyErr_SetObject(type.ptr(), message_text(error.what()).ptr());
}

void translate(const std::exception_ptr& thrown, void*) {
  try {
    std::rethrow_exception(thrown);
  } catch (const FileError& error) {
    raise_as("FileError", error);
  } catch (const FormatError& error) {
    raise_as("FormatError", error);
  } catch (const DeviceError& error) {
    raise_as("DeviceError", error);
  } catch (const UsageError& error) {
    raise_as("UsageError", error);
  } catch (const Error& error) {
    raise_as("Error", error);
  }
}

}  // namespace

nb::str message_text(std::string_view text) {
  return nb::steal<nb::str>(
      PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "backslashreplace"));
}

nb::list message_list(const std::vector<std::string>& messages) {
  nb::list list;
  for (const std::string& message : messages) list.append(message_text(message));
  return list;
}

}  // namespace chordcl::python

NB_MODULE(_core, module) {
  using namespace chordcl::python;
  // A song that a daemon thread or a notebook holds to the end is no leak.
  nb::set_leak_warnings(false);
  nb::register_exception_translator(translate);
  module.attr("version") = CHORDCL_VERSION;
  module.attr("model_version") = chordcl::model_version();
  bind_options(module);
  bind_song(module);
  bind_edits(module);
  bind_files(module);
  bind_streams(module);
}
