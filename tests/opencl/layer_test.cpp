#include <algorithm>
#include <array>
#include <future>
#include <numeric>
#include <random>

#include "system/run_folder.hpp"
#include "tests/support/opencl.hpp"
#include "tests/support/workspace.hpp"

namespace chordcl::test {
namespace {

using namespace opencl;

constexpr std::array<SourceFile, 2> kFiles{{
    {"twice.cl", "float twice(float x) { return 2 * x; }"},
    {"kernels.cl", R"(
       kernel void scale(global float* values, float added) {
         values[get_global_id(0)] = twice(values[get_global_id(0)]) + added + EXTRA;
       }
       kernel void other(int unused) {})"},
}};
using Scale = Kernel<Buffer<float>, float>;

template <typename Action>
std::string message_of(Action action) {
  try {
    action();
  } catch (const opencl::Error& error) {
    return error.what();
  }
  return "nothing was thrown";
}

/// 2 * 3 + 10 + EXTRA
float scaled(const Program& program) {
  const Context& context = program.context();
  Queue queue(context, context.devices().front());
  Scale kernel(program, "scale");
  const Buffer<float> values(context, 1);
  queue.write(std::array{3.F}, values).wait();
  queue.launch(kernel, 1, values, 10);
  return download(queue, values).front();
}

}  // namespace

TEST_CASE("platforms and devices are described whole, without padding") {
  int devices = 0;
  for (const Platform& platform : platforms()) {
    CHECK(platform.info.version.starts_with("OpenCL "));
    CHECK(platform.info.profile.ends_with("_PROFILE"));
    CHECK(platform.info.name == trimmed(platform.handle.getInfo<CL_PLATFORM_NAME>()));
    CHECK(std::ranges::count(platform.info.extensions, "cl_khr_icd") == 1);
    for (const Device& found : platform.devices) {
      CHECK(found.info.index == devices++);
      CHECK(found.info.compute_units > 0);
      CHECK_FALSE(platform.devices_of(found.info.type).empty());
    }
  }
  CHECK(devices > 0);
  CHECK(trimmed(std::string_view("  a b \n\0", 8)) == "a b");
  CHECK(trimmed(" ").empty());
}

TEST_CASE("a context knows its devices, properties and references") {
  const Device chosen = device();
  const std::vector all = platforms();
  const Platform& platform = *std::ranges::find_if(all, [&](const Platform& candidate) {
    return !candidate.devices_of(chosen.info.type).empty();
  });
  const Context context(platform, chosen.info.type);
  CHECK(context.devices().front().info.name == chosen.info.name);
  CHECK(context.properties() ==
        std::vector<cl_context_properties>{
            CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(platform.handle()), 0});
  const unsigned references = context.reference_count();
  const cl::Context another_reference = context.handle();  // NOLINT(performance-*)
  CHECK(context.reference_count() == references + 1);

  CHECK(message_of([&] { Context(platform, DeviceType::Other); }) ==
        "clCreateContext: CL_DEVICE_NOT_FOUND");
  CHECK(message_of([&] {
          Context({chosen}, {.properties = {0x7777, 1}});
        }).starts_with("clCreateContext: CL_INVALID_"));
}

TEST_CASE("a context and its callback outlive all that was made from it, in any order") {
  std::mt19937 random(GENERATE(1, 2, 3));
  const auto witness = std::make_shared<int>();
  const auto context = std::make_shared<std::optional<Context>>(
      Context({device()}, {.on_error = [witness](std::string_view) {}}));
  std::vector<std::shared_ptr<void>> owners;
  {
    const auto program =
        std::make_shared<Program>(**context, kFiles, BuildOptions{"-DEXTRA=0", Cache::of_user()});
    const auto queue = std::make_shared<Queue>(**context, device());
    const auto kernel = std::make_shared<Scale>(*program, "scale");
    const auto buffer = std::make_shared<Buffer<float>>(**context, 1000);
    owners = {program,
              queue,
              kernel,
              buffer,
              std::make_shared<Pinned<float>>(*queue, 10),
              std::make_shared<Sampler>(**context, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST),
              std::make_shared<Event>(queue->launch(*kernel, 1000, *buffer, 1))};
  }
  context->reset();
  std::ranges::shuffle(owners, random);
  for (; !owners.empty(); owners.pop_back()) CHECK(witness.use_count() == 2);
  CHECK(witness.use_count() == 1);
}

TEST_CASE("a kernel runs on typed buffers, and its event has a time") {
  const Context context({device()});
  Queue queue(context, device(), Timing::On);
  Scale kernel(Program(context, kFiles, {"-DEXTRA=0", Cache::of_user()}), "scale");
  const Pinned<float> host(queue, 100000);
  std::iota(host.elements().begin(), host.elements().end(), 0.F);
  const Buffer<float> values(context, 100000);
  queue.write(host.elements(), values);
  const Event event = queue.launch(kernel, values.size(), values, 0.5F);
  CHECK(download(queue, values).back() == 2 * 99999 + 0.5F);
  CHECK(event.seconds() > 0);
}

TEST_CASE("a broken kernel's log has its file's name and line") {
  const std::array<SourceFile, 2> files{{
      {"fine.cl", "int one() {\n  return 1;\n}"},
      {"broken.cl", "kernel void broken() {\n  one();\n  first_mistake;\n  second_mistake;\n}"},
  }};
  const std::string message = message_of([&] { Program(Context({device()}), files); });
  INFO(message);
  CHECK(message.starts_with("clBuildProgram: CL_BUILD_PROGRAM_FAILURE\n"));
  for (const char* part : {"broken.cl:3", "first_mistake", "broken.cl:4", "second_mistake"})
    CHECK(contains(message, part));
}

TEST_CASE("errors name the call and the code, and an unknown kernel lists the known ones") {
  const Context context({device()});
  const Program program(context, kFiles, {"-DEXTRA=0", Cache::of_user()});
  const std::string unknown = message_of([&] { Scale(program, "scales"); });
  for (const char* part :
       {"clCreateKernel of scales: CL_INVALID_KERNEL_NAME", "kernels are", "other"})
    CHECK(contains(unknown, part));
  CHECK(contains(message_of([&] { Scale(program, "other"); }), "takes 1 arguments, not 2"));
  CHECK(message_of([&] { Kernel<double>(program, "other").set(1); }) ==
        "clSetKernelArg 0 of other: CL_INVALID_ARG_SIZE");
  CHECK(message_of([&] { Buffer<float>(context, 0); }) == "clCreateBuffer: CL_INVALID_BUFFER_SIZE");
  CHECK(code_name(-12345) == "error -12345");
}

TEST_CASE(
    "a program is compiled once for its source and flags, and again if its entry is damaged") {
  const Workspace workspace;
  const Context context({device()});
  int builds = 0;
  const auto run = [&](const char* flags) {
    return scaled(Program(context, kFiles, {flags, Cache(workspace / "cache"), [&] { ++builds; }}));
  };
  CHECK(run("-DEXTRA=0") == 16);
  CHECK(run("-DEXTRA=0") == 16);
  CHECK(builds == 1);
  const std::filesystem::path entry = *std::filesystem::directory_iterator(workspace / "cache");
  std::filesystem::resize_file(entry, std::filesystem::file_size(entry) / 2);
  CHECK(run("-DEXTRA=0") == 16);
  CHECK(run("-DEXTRA=1") == 17);
  CHECK(run("-DEXTRA=0") == 16);
  CHECK(builds == 3);
}

TEST_CASE("a cache gives back whole entries or none, whatever happens to its files") {
  const Workspace workspace;
  const Cache cache(workspace / "cache");
  const auto churn = [&](char letter) {
    bool whole = true;
    for (int round = 0; round < 50; ++round) {
      cache.store("key", std::string(100000, letter));
      const std::string entry = cache.load("key").value_or("absent");
      whole &= entry == std::string(100000, entry.front());
    }
    return whole;
  };
  auto other_writer = std::async(std::launch::async, churn, 'a');
  CHECK(churn('b'));
  CHECK(other_writer.get());

  const std::string name = "cache/" + fingerprint("key");
  std::string bytes = workspace.read(name);
  bytes[5000] ^= 1;
  workspace.write(name, bytes);
  CHECK_FALSE(cache.load("key"));

  const Cache unwritable(workspace / name / "below-a-file");
  unwritable.store("key", "bytes");
  CHECK_FALSE(unwritable.load("key"));
}

TEST_CASE("a cache keeps a tree of files") {
  const Workspace workspace;
  const Cache cache(workspace / "cache");
  workspace.write("from/a b/c", "\n1\n");
  workspace.write("from/d", "e");
  CHECK_FALSE(cache.load_files("key", workspace / "to"));
  cache.store_files("key", workspace / "from");
  CHECK(cache.load_files("key", workspace / "to"));
  CHECK(workspace.run("diff -r from to").status == 0);
}

TEST_CASE("a run's folder goes with it, and takes only abandoned ones along") {
  const Workspace workspace;
  workspace.write("file", "");
  workspace.write("place/chordcl-run-killed/kernel.so", "");
  workspace.write("place/other/kernel.so", "");
  {
    const system::RunFolder running({workspace / "file", workspace / "place"});
    workspace.write(running.path() / "kernel.so", "");
    const system::RunFolder second({workspace / "place"});
    CHECK(std::filesystem::exists(running.path() / "kernel.so"));
    CHECK(second.path().parent_path() == workspace / "place");
  }
  CHECK(workspace.succeed("ls place") == "other\n");
}

}  // namespace chordcl::test
