format: roofcast-device/1
title: NVIDIA H200 SXM5 141 GB
extends: h100-sxm
sources:
  specs: {grade: published, text: "AI Wiki, NVIDIA H200"}
  own: {grade: measured, text: "This project's runs, December 2026"}
  run: {grade: measured, text: "roofcast calibrate --from hardware/measurements/runs/h200.json"}
  joules: {grade: measured, text: "Fitted to the energy of library calls and loop nests (validation/check_energy.py)"}
  burst: {grade: measured, text: "Fitted to 106 library calls timed in short bursts, apart from the calibration"}
  index: {grade: published, text: "AI Infrastructure Index, March 2026, approximate list price"}
source: run
memory:
  capacity: {value: 141 GiB, source: specs}
  bus_width: {value: 6144 bit, grade: published, source: "Geektopia, announcement of the NVIDIA H200, 2023"}
  bandwidth: {value: 4800 GB/s, source: specs}
  sustained: 4.396 TB/s
  read: 4.685 TB/s
  write: 4.692 TB/s
  copy: 4.238 TB/s
  core_bandwidth: 119 GB/s
  random: 43.23 GOP/s
  random_write: 16.07 GOP/s
  latency: 328 ns
  energy: {value: 67 pJ/B, source: joules}
compute:
  fp64:
    sustained: 32.94 TFLOP/s
    divide: 1.245 TOP/s
    root: 1.161 TOP/s
    transcendental: 832.7 GOP/s
    latency: 4.098 ns
  fp32:
    sustained: 63.44 TFLOP/s
    divide: 1.895 TOP/s
    root: 2.751 TOP/s
    transcendental: 3.314 TOP/s
    latency: 2.05 ns
  int32: {sustained: 33.35 TOP/s, divide: 1.146 TOP/s, latency: 2.053 ns}
  int64: {sustained: 8.316 TOP/s, divide: 273.6 GOP/s, latency: 8.175 ns}
product:
  fp8: {sustained: 1.475 PFLOP/s}
  int8: {sustained: 1.448 POP/s}
cache:
  l1: {sustained: 33.02 TB/s, random: 744.8 GOP/s, latency: 20.3 ns}
  l2:
    capacity: 60 MiB
    sustained: 9.135 TB/s
    write: 4.254 TB/s
    core_bandwidth: 230.4 GB/s
    random: 164.1 GOP/s
    random_write: 77.29 GOP/s
    fall_start: 0.5608
    fall_end: 0.8632
    latency: 145.1 ns
gpu: {block_dispatch: 1.669 GOP/s, atomics: 103.5 GOP/s, contended_atomics: 564.4 MOP/s}
overhead: {launch: {value: 870 ns, source: burst}, call: 10.05 us}
host_link:
  sustained: 46.57 GB/s
  to_host: 53.99 GB/s
  pageable: 4.013 GB/s
  pageable_to_host: 8.118 GB/s
  pageable_cached: 7.964 GB/s
  latency: 8.61 us
# The chip's energy figures are the H100's; the two calibrations agree within 15 %.
power.idle: {value: 80 W, source: own}
price: {source: index, purchase: 35000 USD, year: 2026}
corrections: h200
