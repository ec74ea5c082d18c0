#include "builtin/pool.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

#include "system/cores.hpp"
#include "system/float_mode.hpp"
#include "system/process.hpp"

namespace chordcl::builtin {

using Clock = std::chrono::steady_clock;
using Tasks = std::deque<std::shared_ptr<Task>>;

struct Task final : device::Command {
  void wait() override;
  double seconds() override {
    wait();
    return std::chrono::duration<double>(end - start).count();
  }

  Tasks* list = nullptr;
  std::function<void(std::size_t)> run;
  std::size_t parts = 0;
  std::size_t taken = 0;
  std::size_t done = 0;
  Clock::time_point start, end;
};

namespace {

/// One recording's launches are too small to fill more threads.
constexpr std::size_t kMostHelpersForAList = 7;
constexpr std::size_t kLeastPartsToShare = 16;

using Lock = std::unique_lock<std::mutex>;

/// The mutex guards it, and every list and task.
struct Pool {
  /// Never destroyed, because a user's static object may own a list.
  static Pool& get() {
    static Pool* const kPool = [] {
      auto* pool = new Pool;
      system::around_fork([] { get().pause(); }, [] { get().resume(); }, [] { get().restart(); });
      return pool;
    }();
    return *kPool;
  }

  [[nodiscard]] std::size_t wanted_helpers() const {
    return std::min(cores - std::min(cores, lists.size()), kMostHelpersForAList * lists.size());
  }

  /// Runs some parts of the list's first task, if any are free.
  bool work(Tasks& list, Lock& lock) {
    if (paused || list.empty() || list.front()->taken == list.front()->parts) return false;
    Task& task = *list.front();
    const std::size_t first = task.taken;
    // Ever smaller shares, so that all threads end together.
    const std::size_t count = 1 + (task.parts - first - 1) / (2 * wanted_helpers() + 1);
    if (first == 0) task.start = Clock::now();
    task.taken += count;
    ++running;
    lock.unlock();
    {
      const system::FlushSubnormals flushing;
      for (std::size_t part = first; part < first + count; ++part) task.run(part);
    }
    lock.lock();
    --running;
    const bool ended = (task.done += count) == task.parts;
    if (ended) {
      task.end = Clock::now();
      list.pop_front();
    }
    if (ended || paused) announce();
    return true;
  }

  void announce() {
    ++news;
    changed.notify_all();
  }

  /// Another thread's last part is over sooner than a sleeper would wake.
  void await_news(Lock& lock) {
    const unsigned seen = news;
    if (running > 0) {
      lock.unlock();
      const auto limit = Clock::now() + std::chrono::microseconds(50);
      while (news == seen && Clock::now() < limit) std::this_thread::yield();
      lock.lock();
    }
    changed.wait(lock, [&] { return news != seen; });
  }

  void help(std::size_t number, unsigned own_team) {
    Lock lock(mutex);
    while (team == own_team) {
      bool worked = false;
      for (std::size_t at = 0; !worked && number < wanted_helpers() && at < lists.size(); ++at) {
        worked = work(*lists[(number + at) % lists.size()], lock);
      }
      if (worked) continue;
      if (number < wanted_helpers()) {
        await_news(lock);
      } else {
        cores_freed.wait(lock);
      }
    }
  }

  /// A child must find no part half done.
  void pause() {
    Lock lock(mutex);
    ++paused;
    changed.wait(lock, [&] { return running == 0; });
    lock.release();
  }

  void resume() {
    --paused;
    announce();
    mutex.unlock();
  }

  /// In a child, whose copies speak of threads that it does not have.
  void restart() {
    paused = 0;
    std::construct_at(&mutex);
    std::construct_at(&changed);
    std::construct_at(&cores_freed);
    std::construct_at(&helpers);
  }

  const std::size_t cores = system::usable_cores();
  std::mutex mutex;
  std::condition_variable changed, cores_freed;
  std::atomic<unsigned> news = 0;
  std::vector<Tasks*> lists;
  std::vector<std::thread> helpers;
  /// Counts how often the helpers were dismissed.
  unsigned team = 0;
  int running = 0;
  int paused = 0;
};

}  // namespace

void Task::wait() {
  Pool& pool = Pool::get();
  Lock lock(pool.mutex);
  while (done < parts) {
    if (!pool.work(*list, lock)) pool.await_news(lock);
  }
}

TaskList::TaskList() {
  Pool& pool = Pool::get();
  const Lock lock(pool.mutex);
  pool.lists.push_back(&tasks_);
}

TaskList::~TaskList() {
  finish();
  Pool& pool = Pool::get();
  Lock lock(pool.mutex);
  std::erase(pool.lists, &tasks_);
  std::vector<std::thread> dismissed;
  if (pool.lists.empty()) {
    ++pool.team;
    dismissed.swap(pool.helpers);
  }
  pool.announce();
  pool.cores_freed.notify_all();
  lock.unlock();
  for (std::thread& helper : dismissed) helper.join();
}

device::Event TaskList::add(std::size_t parts, std::function<void(std::size_t)> run) {
  const auto task = std::make_shared<Task>();
  task->list = &tasks_;
  task->run = std::move(run);
  task->parts = parts;
  const Lock lock(Pool::get().mutex);
  if (parts > 0) tasks_.push_back(task);
  return task;
}

void TaskList::call_helpers() {
  Pool& pool = Pool::get();
  const Lock lock(pool.mutex);
  const auto is_large = [](const auto& task) { return task->parts >= kLeastPartsToShare; };
  if (std::ranges::none_of(tasks_, is_large)) return;
  try {
    while (pool.helpers.size() < pool.wanted_helpers()) {
      pool.helpers.emplace_back(&Pool::help, &pool, pool.helpers.size(), pool.team);
    }
  } catch (const std::system_error&) {
    // Past a limit on threads, the owner does all the work.
  }
  pool.announce();
  pool.cores_freed.notify_all();
}

void TaskList::finish() {
  Lock lock(Pool::get().mutex);
  if (tasks_.empty()) return;
  const std::shared_ptr last = tasks_.back();
  lock.unlock();
  last->wait();
}

}  // namespace chordcl::builtin
