// The host's side of a port to the SX-Aurora. The whole function is one kernel, so its data stays on the vector engine
// across the outer loop (Hilgers' thesis, chapter 5). ROOFCAST_MODULE names the vector engine's library.
#include <veda.h>

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <map>

namespace {

void require(VEDAresult status) {
  if (status == VEDA_SUCCESS || status == VEDA_ERROR_ALREADY_INITIALIZED) return;
  const char* name = "";
  vedaGetErrorName(status, &name);
  std::fprintf(stderr, "the vector engine reports: %s\n", name);
  std::_Exit(1);
}

struct Engine {
  VEDAfunction call{};
  std::map<const char*, VEDAdeviceptr> blocks;  ///< By their address on the vector engine.

  Engine() {
    VEDAcontext context{};
    VEDAmodule module{};
    require(vedaInit(0));
    require(vedaDevicePrimaryCtxRetain(&context, 0));
    require(vedaCtxPushCurrent(context));
    const auto path = std::filesystem::read_symlink("/proc/self/exe").replace_filename(ROOFCAST_MODULE);
    require(vedaModuleLoad(&module, path.c_str()));
    require(vedaModuleGetFunction(&call, module, "roofcast_call"));
  }
};

Engine engine;

}  // namespace

extern "C" char* roofcast_allocate(long bytes, int /*place*/) {
  VEDAdeviceptr block{};
  void* address = nullptr;
  require(vedaMemAlloc(&block, bytes));
  require(vedaMemPtr(&address, block));
  engine.blocks[static_cast<char*>(address)] = block;
  return static_cast<char*>(address);
}

extern "C" void roofcast_free(char* block) { require(vedaMemFree(engine.blocks.at(block))); }

extern "C" void roofcast_copy(char* to, const char* from, long bytes) {
  require(engine.blocks.count(to) > 0 ? vedaMemcpyHtoD(engine.blocks.at(to), from, bytes)
                                      : vedaMemcpyDtoH(to, engine.blocks.at(from), bytes));
}

extern "C" double roofcast_run(char* slots, long repeats) {
  do require(vedaLaunchKernel(engine.call, 0, reinterpret_cast<uint64_t>(slots)));
  while (--repeats > 0);
  require(vedaCtxSynchronize());
  return 0;
}
