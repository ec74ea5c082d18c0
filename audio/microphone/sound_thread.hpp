#pragma once

#include <chrono>
#include <future>
#include <optional>
#include <thread>
#include <type_traits>
#include <utility>

#include "system/hush.hpp"

namespace chordcl::audio {

using system::Hush;

/// The result of `call`, or nothing if it takes longer than `limit`. Calls to a sound system can
/// hang for good, so `call` runs on a thread that may be left behind: it must own what it uses.
template <typename Call>
std::optional<std::invoke_result_t<Call>> within(std::chrono::milliseconds limit, Call call) {
  std::packaged_task<std::invoke_result_t<Call>()> task(std::move(call));
  auto result = task.get_future();
  std::thread thread(std::move(task));
  if (result.wait_for(limit) == std::future_status::timeout) {
    thread.detach();
    return {};
  }
  thread.join();
  return result.get();
}

}  // namespace chordcl::audio
