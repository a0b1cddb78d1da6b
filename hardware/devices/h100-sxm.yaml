format: roofcast-device/1
title: NVIDIA H100 SXM5 80 GB
kind: gpu
architecture: sm_90
sources:
  specs: {grade: published, text: "Wikipedia, table of NVIDIA data-centre GPUs"}
  notes: {grade: published, text: "G. K. Lockwood, notes on the NVIDIA H100"}
  sm: {grade: published, text: "Ultrasonics Sonochemistry 99 (2023) 106546, Table 3"}
  own: {grade: measured, text: "This project's runs, December 2026"}
  run: {grade: measured, text: "roofcast calibrate --from hardware/measurements/runs/h100-sxm.json"}
  joules: {grade: measured, text: "Fitted to the energy of library calls and loop nests (validation/check_energy.py)"}
  narrow: {grade: derived, text: "The calibration's figure, raised as that of BF16 was by the fit to library calls"}
  fit: {grade: measured, text: "validation/fit_gpu.py on the fit rows of hardware/measurements/h100-sxm-*.csv"}
  burst: {grade: measured, text: "Fitted to 106 library calls timed in short bursts, apart from the calibration"}
  index: {grade: published, text: "AI Infrastructure Index, March 2026, approximate list price"}
  guess: {grade: assumed, text: "Recalled or estimated, not checked"}
source: notes
clock: 1980 MHz
cores: 132
vector_length: 32
issue: {source: guess, instructions: 4, loads: 1, stores: 1}
compute:
  source: run
  fp64:
    per_cycle: {value: 128, source: notes}
    sustained: 33.22 TFLOP/s
    divide: 1.25 TOP/s
    root: 1.164 TOP/s
    transcendental: 836.2 GOP/s
    latency: 4.072 ns
    energy: 14.14 pJ/flop
  fp32:
    per_cycle: {value: 256, source: notes}
    sustained: 63.6 TFLOP/s
    divide: 1.905 TOP/s
    root: 2.762 TOP/s
    transcendental: 3.322 TOP/s
    latency: 2.041 ns
    energy: 3.056 pJ/flop
  int64: {per_cycle: {value: 32, grade: derived}, sustained: 8.34 TOP/s, divide: 274.3 GOP/s, latency: 8.14 ns}
  int32:
    per_cycle: {value: 128, source: notes}
    sustained: 33.36 TOP/s
    divide: 1.15 TOP/s
    latency: 2.041 ns
    energy: 3.531 pJ/flop
  fp16.per_cycle: {value: 512, source: notes}
  bf16.per_cycle: {value: 512, source: notes}
  int8.per_cycle: {value: 512, grade: assumed, source: "DP4A: four multiply-adds in each of 64 integer lanes"}
matrix:
  fp64.per_cycle: 256
  # The datasheet gives the narrow formats at 1830 MHz, so they do not follow from the clock above.
  tf32.peak: 494.7 TFLOP/s
  fp16.peak: 989.4 TFLOP/s
  bf16.peak: 989.4 TFLOP/s
  fp8.peak: 1978.9 TFLOP/s
  int8.peak: 1978.9 TOP/s
product:
  source: run
  fp64:
    source: fit
    sustained: 63.5 TFLOP/s
    setup: 3140 cycle
    tile_setup: 93.3 cycle
    step: 0.785 cycle
    split: 9010 cycle
    operands: 94.5 B/cycle
    whole_waves: 0.899
    contention: 0.521
    unaligned: 0.379
    energy: {value: 9.89 pJ/flop, source: joules}
  fp32:
    source: fit
    sustained: 50.7 TFLOP/s
    setup: 3450 cycle
    tile_setup: 66.1 cycle
    step: 12.4 cycle
    split: 9470 cycle
    operands: 23.1 B/cycle
    whole_waves: 0.882
    contention: 0.98
    energy: {value: 7.35 pJ/flop, source: joules}
  tf32:
    source: fit
    sustained: 392 TFLOP/s
    setup: 3720 cycle
    tile_setup: 214 cycle
    step: 6.52 cycle
    split: 14000 cycle
    operands: 52.4 B/cycle
    whole_waves: 1
    contention: 0.684
    unaligned: 0.171
    energy: {value: 1280 fJ/flop, source: narrow}
  fp16:
    sustained: {value: 838 TFLOP/s, grade: derived, source: "That of BF16, scaled by the two calibrated rates"}
    energy: {value: 740 fJ/flop, source: narrow}
  bf16:
    source: fit
    sustained: 872 TFLOP/s
    setup: 2850 cycle
    tile_setup: 493 cycle
    step: 1.3 cycle
    split: 10400 cycle
    operands: 119 B/cycle
    whole_waves: 0
    contention: 0.635
    unaligned: 1.32
    energy: {value: 722 fJ/flop, source: joules}
  fp8: {sustained: 1.425 PFLOP/s, energy: {value: 370 fJ/flop, source: narrow}}
  int8: {sustained: 1.441 POP/s, energy: {value: 360 fJ/flop, source: narrow}}
memory:
  source: run
  capacity: {value: 80 GiB, source: notes}
  bus_width: {value: 5120 bit, source: notes}
  bandwidth: {value: 3350 GB/s, source: notes}
  sustained: 3.062 TB/s
  read: 3.211 TB/s
  write: 3.3 TB/s
  copy: 3.028 TB/s
  core_bandwidth: 132.5 GB/s
  random: 31.95 GOP/s
  random_write: 13.44 GOP/s
  latency: 334.2 ns
  energy: {value: 82.8 pJ/B, source: joules}
cache:
  source: run
  l1:
    capacity: 256 KiB
    shared_by: {value: 1, source: sm}
    per_cycle: {value: 128 B/cycle, source: sm}
    sustained: 33.19 TB/s
    random: 767.3 GOP/s
    latency: 20.33 ns
    energy: {value: 6.34 pJ/B, source: joules}
  l2:
    capacity: {value: 50 MiB, source: sm}
    shared_by: {value: 132, source: sm}
    bandwidth: {value: 10138 GB/s, source: sm, grade: derived}
    sustained: 7.872 TB/s
    write: 3.88 TB/s
    core_bandwidth: 232.1 GB/s
    random: 145.4 GOP/s
    random_write: 66.05 GOP/s
    fall_start: 0.5464
    fall_end: 0.9648
    latency: 142.8 ns
    energy: {value: 34 pJ/B, source: joules}
gpu:
  source: run
  threads_per_core: 2048
  blocks_per_core: 32
  registers_per_core: 65536
  shared_per_core: 228 KiB
  shared_reserved: 1 KiB
  block_dispatch: 1.682 GOP/s
  atomics: 88.35 GOP/s
  contended_atomics: 566.1 MOP/s
  # Fitted with a launch of 870 ns, midway between the calibration's and the one below.
  setup: {value: 233 cycle, source: fit}
  block_cycles: {value: 120 cycle, source: fit}
  integer_lanes: {value: 101, source: fit}
  load_cycles: {value: 0.205 cycle, source: fit}
  store_cycles: {value: 1.8 cycle, source: fit}
  fill_cycles: {value: 0.176 cycle, source: fit}
  l1_wait: {value: 1.73, source: fit}
  l2_wait: {value: 1.19, source: fit}
  memory_wait: {value: 1.36, source: fit}
  chain_share: {value: 0.83, source: fit}
  own_l1_share: {value: 0.729, source: fit}
  l2_crowding: {value: 1.22, source: fit}
  l2_share: {value: 0.891, source: fit}
library:
  winograd: {value: 1, source: own}  # cuDNN chose it for 10 of 1,400 convolutions
  source: fit
  setup: 864 cycle
  cold_load: 1230 cycle
  l2_share: 0.903
  reduction: 1730 cycle
  reduction_growth: 4000 cycle
  matvec_setup: 1860 cycle
  matvec_element: 0.0569 cycle
  matvec_row: 7.64 cycle
  matvec_step: 2.53 cycle
  matvec_split: 7410 cycle
  transform_setup: 1340 cycle
  transform_byte: 0.135 cycle
  transform_share: 0.276
  transform_exchange: 0.0869
  transform_cold: 1470 cycle
  result_cycles: 0.0459 cycle
  cold_start: 6480 cycle
  split_tiles: 3.57
  split_imbalance: 0.09
overhead: {source: run, launch: {value: 949 ns, source: burst}, call: 9.883 us}
host_link:
  source: run
  bandwidth: {value: 64 GB/s, source: notes}
  sustained: 42.81 GB/s
  to_host: 49.35 GB/s
  pageable: 5.089 GB/s
  pageable_to_host: 9.2 GB/s
  pageable_cached: 9.59 GB/s
  cached_size: 5.932 MB
  latency: 7.069 us
power:
  limit: {value: 700 W, source: specs}
  idle: {value: 69 W, source: own}
  active: {value: 132.2 W, source: run}
  issue: {value: 157 W, source: joules}
  design_limit: {value: 700 W, source: specs}
  design_clock: 1980 MHz
voltage: {source: guess, knee: 0.62, floor: 0.68}
price: {source: index, purchase: 30000 USD, year: 2026}
price.sold: {value: yes, source: index}
corrections: h100-sxm
