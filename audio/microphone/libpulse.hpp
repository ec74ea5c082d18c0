#pragma once

#include <pulse/pulseaudio.h>

#include "system/shared_library.hpp"

namespace chordcl::audio {

/// The functions of PulseAudio's client library, which PipeWire serves too. Throws without it.
class Libpulse {
  system::SharedLibrary library_{"libpulse.so.0", "no client library for a sound server"};

 public:
  CHORDCL_IMPORT(library_, pa_context_connect);
  CHORDCL_IMPORT(library_, pa_context_disconnect);
  CHORDCL_IMPORT(library_, pa_context_get_client_info_list);
  CHORDCL_IMPORT(library_, pa_context_get_index);
  CHORDCL_IMPORT(library_, pa_context_get_source_info_by_index);
  CHORDCL_IMPORT(library_, pa_context_get_source_output_info_list);
  CHORDCL_IMPORT(library_, pa_context_get_state);
  CHORDCL_IMPORT(library_, pa_context_new);
  CHORDCL_IMPORT(library_, pa_context_unref);
  CHORDCL_IMPORT(library_, pa_mainloop_dispatch);
  CHORDCL_IMPORT(library_, pa_mainloop_free);
  CHORDCL_IMPORT(library_, pa_mainloop_get_api);
  CHORDCL_IMPORT(library_, pa_mainloop_iterate);
  CHORDCL_IMPORT(library_, pa_mainloop_new);
  CHORDCL_IMPORT(library_, pa_mainloop_poll);
  CHORDCL_IMPORT(library_, pa_mainloop_prepare);
  CHORDCL_IMPORT(library_, pa_operation_cancel);
  CHORDCL_IMPORT(library_, pa_operation_get_state);
  CHORDCL_IMPORT(library_, pa_operation_unref);
  CHORDCL_IMPORT(library_, pa_proplist_gets);
  CHORDCL_IMPORT(library_, pa_stream_connect_record);
  CHORDCL_IMPORT(library_, pa_stream_drop);
  CHORDCL_IMPORT(library_, pa_stream_get_state);
  CHORDCL_IMPORT(library_, pa_stream_new);
  CHORDCL_IMPORT(library_, pa_stream_peek);
  CHORDCL_IMPORT(library_, pa_stream_unref);
};

}  // namespace chordcl::audio
