// Runs a CUDA or HIP port. It follows entry.h.
#include <dlfcn.h>

#include "call.hpp"

namespace roofcast {
static char* argument_slots = nullptr;
}

ROOFCAST_ENTRY char* roofcast_allocate(long bytes, int where) {
  using roofcast::driver::Place;
  const auto place = static_cast<Place>(where);
  if (place == Place::arguments) return roofcast::argument_slots = new char[bytes];
  void* block = nullptr;
  roofcast::require(place == Place::device ? ROOFCAST_GPU(Malloc)(&block, bytes)
                                           : ROOFCAST_GPU(MallocManaged)(&block, bytes));
  if (place == Place::shared_unchanged)
    roofcast::require(ROOFCAST_GPU(MemAdvise)(block, bytes, ROOFCAST_GPU(MemAdviseSetReadMostly), {}));
  return static_cast<char*>(block);
}

ROOFCAST_ENTRY void roofcast_free(char* block) {
  block == roofcast::argument_slots ? delete[] block : roofcast::require(ROOFCAST_GPU(Free)(block));
}

ROOFCAST_ENTRY void roofcast_copy(char* to, const char* from, long bytes) {
  roofcast::require(ROOFCAST_GPU(Memcpy)(to, from, bytes, ROOFCAST_GPU(MemcpyDefault)));
  roofcast::require(ROOFCAST_GPU(DeviceSynchronize)());
}

/// Where the host needs no result between kernels, a burst is a graph, as in the calibration.
ROOFCAST_ENTRY double roofcast_run(char* slots, long repeats) {
  using roofcast::require;
  if (ROOFCAST_HOST_WAITS || repeats == 0) {
    do roofcast_call(slots);
    while (--repeats > 0);
    roofcast::wait_for_kernels();
    return 0;
  }
  const auto stream = ROOFCAST_GPU(StreamPerThread);
  static long captured = 0;
  static ROOFCAST_GPU(GraphExec_t) burst;
  static ROOFCAST_GPU(Event_t) start, end;
  if (captured != repeats) {
    ROOFCAST_GPU(Graph_t) graph;
    require(ROOFCAST_GPU(StreamBeginCapture)(stream, ROOFCAST_GPU(StreamCaptureModeRelaxed)));
    for (captured = 0; captured < repeats; ++captured) roofcast_call(slots);
    require(ROOFCAST_GPU(StreamEndCapture)(stream, &graph));
    require(ROOFCAST_GPU(GraphInstantiateWithFlags)(&burst, graph, 0));
    require(ROOFCAST_GPU(EventCreate)(&start));
    require(ROOFCAST_GPU(EventCreate)(&end));
    require(ROOFCAST_GPU(GraphUpload)(burst, stream));
  }
  require(ROOFCAST_GPU(EventRecord)(start, stream));
  require(ROOFCAST_GPU(GraphLaunch)(burst, stream));
  require(ROOFCAST_GPU(EventRecord)(end, stream));
  roofcast::wait_for_kernels();
  float milliseconds = 0;
  require(ROOFCAST_GPU(EventElapsedTime)(&milliseconds, start, end));
  return 1e-3 * milliseconds;
}

#ifndef __HIPCC__
/// The board's counter, through the driver's NVML; 0 if it cannot be read.
ROOFCAST_ENTRY double roofcast_energy_j() {
  static void* const nvml = dlopen("libnvidia-ml.so.1", RTLD_NOW);
  const auto ask = [](const char* name, auto... arguments) {
    return nvml != nullptr && reinterpret_cast<int (*)(decltype(arguments)...)>(dlsym(nvml, name))(arguments...) == 0;
  };
  static void* const board = [&] {
    char bus[32] = "";
    void* handle = nullptr;
    roofcast::require(cudaDeviceGetPCIBusId(bus, sizeof bus, 0));
    return ask("nvmlInit_v2") && ask("nvmlDeviceGetHandleByPciBusId_v2", +bus, &handle) ? handle : nullptr;
  }();
  unsigned long long millijoules = 0;
  return board != nullptr && ask("nvmlDeviceGetTotalEnergyConsumption", board, &millijoules) ? 1e-3 * millijoules : 0;
}
#endif
