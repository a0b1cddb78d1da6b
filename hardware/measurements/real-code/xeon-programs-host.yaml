format: roofcast-device/2
name: xeon
title: Intel(R) Xeon(R) Processor
kind: cpu
architecture: sapphirerapids
provenance:
  machine: Intel(R) Xeon(R) Processor, Linux x86_64
  date: 2026-12-31
  compiler: GCC 12.2.0
  flags: avx512
  warnings:
    - no energy counter could be read, so power and energy are not measured
    - "noisy run: timings spread by more than 5 % for compute.int64.divide and 18 more"
sources:
  derived-1: {grade: derived, text: inferred from measured rates}
  published-2: {grade: published, text: reported by the system}
  measured-3: {grade: measured, text: "roofcast-kernels-cpu, 2026-12-31"}
clock: {value: 2.593 GHz, source: derived-1}
sockets: {value: 1, source: published-2}
cores: {value: 16, source: published-2}
issue:
  loads: {value: 3, source: derived-1}
  stores: {value: 2, source: derived-1}
compute:
  fp64:
    per_cycle: {value: 32, source: derived-1}
    sustained: {value: 901.4 GFLOP/s, source: measured-3, spread: 0.02}
    scalar: {value: 140.8 GFLOP/s, source: measured-3, spread: 0.2}
    divide: {value: 21.15 GFLOP/s, source: measured-3, spread: 0.03}
    root: {value: 13.83 GFLOP/s, source: measured-3, spread: 0.02}
    transcendental: {value: 1.595 GFLOP/s, source: measured-3, spread: 0.1}
    latency: {value: 1.808 ns, source: measured-3, spread: 0.03}
  fp32:
    per_cycle: {value: 64, source: derived-1}
    sustained: {value: 1.803 TFLOP/s, source: measured-3, spread: 0.02}
    scalar: {value: 129.5 GFLOP/s, source: measured-3, spread: 0.3}
    divide: {value: 68.04 GFLOP/s, source: measured-3, spread: 0.05}
    root: {value: 55.86 GFLOP/s, source: measured-3, spread: 0.06}
    transcendental: {value: 2.714 GFLOP/s, source: measured-3, spread: 0.009}
    latency: {value: 1.795 ns, source: measured-3}
  int64:
    sustained: {value: 228.7 GFLOP/s, source: measured-3, spread: 0.4}
    scalar: {value: 80.58 GFLOP/s, source: measured-3, spread: 0.06}
    divide: {value: 4.164 GFLOP/s, source: measured-3, spread: 0.6}
    latency: {value: 1.441 ns, source: measured-3, spread: 0.008}
  int32:
    sustained: {value: 596.5 GFLOP/s, source: measured-3, spread: 0.03}
    scalar: {value: 79.5 GFLOP/s, source: measured-3, spread: 0.1}
    divide: {value: 7.199 GFLOP/s, source: measured-3, spread: 0.02}
    latency: {value: 1.442 ns, source: measured-3, spread: 0.009}
memory:
  capacity: {value: 135128399872 B, source: published-2}
  sustained: {value: 126.8 GB/s, source: measured-3, spread: 0.009}
  read: {value: 120.3 GB/s, source: measured-3, spread: 0.04}
  write: {value: 96.54 GB/s, source: measured-3, spread: 0.03}
  copy: {value: 105.6 GB/s, source: measured-3, spread: 0.05}
  core_bandwidth: {value: 13.37 GB/s, source: measured-3, spread: 0.01}
  random: {value: 619 MFLOP/s, source: measured-3, spread: 0.3}
  random_write: {value: 589.4 MFLOP/s, source: measured-3, spread: 0.1}
  latency: {value: 218.7 ns, source: measured-3, spread: 0.006}
  write_allocate: {value: 1, source: measured-3}
cache:
  l1:
    capacity: {value: 48 KiB, source: published-2}
    shared_by: {value: 1, source: published-2}
    line: {value: 64 B, source: published-2}
    sustained: {value: 3.367 TB/s, source: measured-3, spread: 0.2}
    write: {value: 1.014 TB/s, source: measured-3, spread: 0.09}
    core_bandwidth: {value: 330.4 GB/s, source: measured-3, spread: 0.01}
    random: {value: 16.24 GFLOP/s, source: measured-3, spread: 0.1}
    random_write: {value: 17.47 GFLOP/s, source: measured-3, spread: 0.009}
    fall_start: {value: 0.9577, source: measured-3}
    fall_end: {value: 1.235, source: measured-3}
    latency: {value: 1.878 ns, source: measured-3}
  l2:
    capacity: {value: 2 MiB, source: published-2}
    shared_by: {value: 1, source: published-2}
    line: {value: 64 B, source: published-2}
    sustained: {value: 1.511 TB/s, source: measured-3, spread: 0.1}
    write: {value: 624 GB/s, source: measured-3, spread: 0.07}
    core_bandwidth: {value: 139.6 GB/s, source: measured-3}
    random: {value: 15.12 GFLOP/s, source: measured-3}
    random_write: {value: 6.923 GFLOP/s, source: measured-3, spread: 0.1}
    fall_start: {value: 0.7951, source: measured-3}
    fall_end: {value: 1.633, source: measured-3}
    latency: {value: 5.877 ns, source: measured-3, spread: 0.03}
  l3:
    capacity: {value: 300 MiB, source: published-2}
    shared_by: {value: 16, source: published-2}
    line: {value: 64 B, source: published-2}
    sustained: {value: 209.3 GB/s, source: measured-3, spread: 0.006}
    write: {value: 229.9 GB/s, source: measured-3, spread: 0.2}
    core_bandwidth: {value: 24.95 GB/s, source: measured-3, spread: 0.04}
    random: {value: 4.585 GFLOP/s, source: measured-3, spread: 0.1}
    random_write: {value: 3.019 GFLOP/s, source: measured-3, spread: 0.2}
    fall_start: {value: 0.6711, source: measured-3}
    fall_end: {value: 1.207, source: measured-3}
    latency: {value: 41.2 ns, source: measured-3, spread: 0.03}
overhead:
  launch: {value: 5.019 us, source: measured-3, spread: 0.05}
simd:
  width: {value: 512 bit, source: published-2}
  clock: {value: 1.761 GHz, source: measured-3, spread: 0.02}
  scalar_clock: {value: 2.593 GHz, source: measured-3, spread: 0.02}
core:
  boost: {value: 1.073, source: derived-1}
