// What a CUDA or HIP port is written with: a nest as a kernel, with one thread for each iteration.
#pragma once

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#ifdef __HIPCC__
#include <hip/hip_runtime.h>
#define ROOFCAST_GPU(name) hip##name
#else
#define ROOFCAST_GPU(name) cuda##name
#endif
#define restrict __restrict__

namespace roofcast {

inline constexpr unsigned block_threads = 256;
inline constexpr long most_summing_blocks = 2048;

inline void require(ROOFCAST_GPU(Error_t) status) {
  if (status == ROOFCAST_GPU(Success)) return;
  std::fprintf(stderr, "the GPU reports: %s\n", ROOFCAST_GPU(GetErrorString)(status));
  std::_Exit(1);
}

inline void wait_for_kernels() { require(ROOFCAST_GPU(StreamSynchronize)(ROOFCAST_GPU(StreamPerThread))); }

struct Axis {
  long first;
  long step;
  long count;
};

/// `end` is the first value that is left out.
inline Axis axis(long first, long end, long step) {
  return {first, step, std::max(0L, (end - first + step - (step > 0 ? 1 : -1)) / step)};
}

template <int N>
struct Space {
  Axis axes[N];  ///< A warp runs along the first.
};

/// A pointer that the body takes as an argument, so that it stays `restrict`.
template <class T>
struct Given {
  static constexpr bool is_total = false;
  T value;
  __device__ void end_block() {}
  void end(long /*blocks*/) {}
};

/// A reduction. Each block leaves its part in the host's memory, and the host joins them.
template <char operation, class T>
struct Total {
  static constexpr bool is_total = true;
  T value;
  T* total;
  T* parts;

  __host__ __device__ static T join(T a, T b) {
    if constexpr (operation == '+') return a + b;
    if constexpr (operation == '*') return a * b;
    if constexpr (operation == '&') return a & b;
    if constexpr (operation == '|') return a | b;
    if constexpr (operation == '^') return a ^ b;
    return (operation == '<') == (a < b) ? a : b;
  }

  __device__ void end_block() {
    __shared__ T own[block_threads];
    const unsigned thread = threadIdx.y * blockDim.x + threadIdx.x;
    __syncthreads();
    own[thread] = value;
    for (unsigned half = block_threads / 2; half > 0; half /= 2) {
      __syncthreads();
      if (thread < half) own[thread] = join(own[thread], own[thread + half]);
    }
    if (thread == 0) parts[(blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x] = own[0];
  }

  void end(long blocks) {
    for (long block = 0; block < blocks; ++block) *total = join(*total, parts[block]);
  }
};

template <class T>
Given<T> given(T pointer) {
  return {pointer};
}

/// `slot` tells apart the reductions of one nest.
template <char operation, int slot, class T>
Total<operation, T> total(T& variable) {
  static T* const parts = [] {
    void* memory = nullptr;
    require(ROOFCAST_GPU(MallocHost)(&memory, most_summing_blocks * sizeof(T)));
    return static_cast<T*>(memory);
  }();
  return {operation == '+' || operation == '^' ? T(0) : operation == '*' ? T(1) : variable, &variable, parts};
}

template <class T, class Term>
__device__ void atomic_add(T& sum, Term term) {
  atomicAdd(&sum, static_cast<T>(term));
}

template <int N, class Body, class... Variables>
__global__ void __launch_bounds__(block_threads)
    run_nest(Space<N> space, long layers, Body body, Variables... variables) {
  const long rows = N > 1 ? space.axes[N > 1].count : 1;
#pragma unroll 1
  for (long z = N > 2 ? blockIdx.z : 0; z<(N > 2 ? layers : 1); z += N> 2 ? gridDim.z : 1) {
#pragma unroll 1
    for (long y = N > 1 ? blockIdx.y * blockDim.y + threadIdx.y : 0; y<rows; y += N> 1 ? gridDim.y * blockDim.y : 1) {
#pragma unroll 1
      for (long x = long{blockIdx.x} * blockDim.x + threadIdx.x; x < space.axes[0].count; x += gridDim.x * blockDim.x) {
        long at[N];
        long rest = z;
        for (int i = 0; i < N; ++i) {
          const Axis& axis = space.axes[i];
          at[i] = axis.first + axis.step * (i == 0 ? x : i == 1 ? y : i + 1 == N ? rest : rest % axis.count);
          if (i > 1) rest /= axis.count;
        }
        body(at, variables.value...);
        if (!(Variables::is_total || ...)) break;  // the grid covers the row
      }
    }
  }
  (variables.end_block(), ...);
}

template <int N, class Body, class... Variables>
void for_each(Space<N> space, Body body, Variables... variables) {
  constexpr bool sums = (Variables::is_total || ...);
  constexpr long longest_side = 65535;
  const dim3 block = N > 1 ? dim3(64, block_threads / 64) : dim3(block_threads);
  long layers = 1;
  for (int i = 2; i < N; ++i) layers *= space.axes[i].count;
  long x = (space.axes[0].count + block.x - 1) / block.x;
  long y = N > 1 ? std::min<long>((space.axes[N > 1].count + block.y - 1) / block.y, longest_side) : 1;
  long z = std::min(layers, longest_side);
  if (x * y * z == 0) return;
  if (sums) {
    x = std::min(x, most_summing_blocks);
    y = std::min(y, most_summing_blocks / x);
    z = std::min(z, most_summing_blocks / (x * y));
  }
  run_nest<<<dim3(x, y, z), block, 0, ROOFCAST_GPU(StreamPerThread)>>>(space, layers, body, variables...);
  require(ROOFCAST_GPU(GetLastError)());
  if (ROOFCAST_HOST_WAITS) wait_for_kernels();
  (variables.end(x * y * z), ...);
}

}  // namespace roofcast
