// Linked into a program that is profiled. It is compiled with PROBES, their number, and MOST_THREADS.
// A region has the number of its first probe. OpenMP's directives are gone, so there is one thread.

#include <malloc.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { line_shift = 6, slots = 1024, recent_accesses = 256 };

struct Range {
  int64_t low;
  int64_t high;
};

struct Probe {
  struct Range now;   // Within the running call.
  struct Range kept;  // Within the call with the most iterations,
  int64_t kept_cost;  // and one more than those.
  double sum;
  struct Probe* next_open;
  int open;
};

struct Visit {
  uint32_t line;
  uint32_t turn;
};

struct Region {
  struct Probe* open;  // Those that the running call has reached.
  int64_t most_cost;
};

int64_t roofcast_counts[PROBES];
int64_t roofcast_iterations[PROBES];
static struct Probe probes[PROBES];
static struct Region regions[PROBES];
static size_t heap_at_start;
static size_t heap_peak;

static size_t heap_bytes(void) {
  const struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

static struct Probe* widen(int64_t region, int64_t index, int64_t value) {
  struct Probe* probe = &probes[index];
  ++roofcast_counts[index];
  if (!probe->open) {
    probe->open = 1;
    probe->next_open = regions[region].open;
    regions[region].open = probe;
    probe->now = (struct Range){value, value};
  }
  if (value < probe->now.low) probe->now.low = value;
  if (value > probe->now.high) probe->now.high = value;
  return probe;
}

void roofcast_value(int64_t region, int64_t index, int64_t value) { widen(region, index, value)->sum += (double)value; }

void roofcast_access(int64_t region, int64_t index, int64_t address) {
  static struct Visit recent[PROBES][slots];  // By the low bits of their lines.
  const struct Visit now = {(uint32_t)(address >> line_shift), (uint32_t)roofcast_counts[index]};
  struct Visit* before = &recent[index][now.line % slots];
  widen(region, index, address)->sum += before->line == now.line && now.turn - before->turn <= recent_accesses;
  *before = now;
}

void roofcast_leave(int64_t region) {
  const int64_t cost = roofcast_iterations[region] + 1;
  roofcast_iterations[region] = 0;
  for (struct Probe* probe = regions[region].open; probe != NULL; probe = probe->next_open) {
    probe->open = 0;
    if (cost <= probe->kept_cost) continue;
    probe->kept = probe->now;
    probe->kept_cost = cost;
  }
  regions[region].open = NULL;
  if (cost <= 2 * regions[region].most_cost) return;
  regions[region].most_cost = cost;
  const size_t bytes = heap_bytes();
  if (bytes > heap_peak) heap_peak = bytes;
}

__attribute__((constructor(101))) static void start(void) { heap_at_start = heap_peak = heap_bytes(); }

// Writes the heap's peak, and then a line for each probe that was reached: index, count, sum, low and high.
__attribute__((destructor(101))) static void finish(void) {
  char path[4096];
  snprintf(path, sizeof path, "%s/%ld", getenv("ROOFCAST_COUNTS"), (long)getpid());
  FILE* file = fopen(path, "w");
  if (file == NULL) return;
  for (int64_t region = 0; region < PROBES; ++region) {
    if (regions[region].open != NULL) roofcast_leave(region);
  }
  fprintf(file, "%zu\n", heap_peak - heap_at_start);
  for (long index = 0; index < PROBES; ++index) {
    const struct Probe* probe = &probes[index];
    if (roofcast_counts[index] == 0) continue;
    fprintf(file, "%ld %ld %.0f %ld %ld\n", index, (long)roofcast_counts[index], probe->sum, (long)probe->kept.low,
            (long)probe->kept.high);
  }
  fclose(file);
}

void roofcast_begin_construct(void) {}
void roofcast_end_construct(void) {}
void roofcast_map(void) {}

// OpenMP's functions, under their names in C and in Fortran.
#define ANSWER(type, name, value)   \
  type name(void) { return value; } \
  type name##_(void) { return value; }

static double seconds_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

ANSWER(int, omp_get_max_threads, MOST_THREADS)
ANSWER(int, omp_get_num_procs, MOST_THREADS)
ANSWER(int, omp_get_num_threads, 1)
ANSWER(int, omp_get_num_teams, 1)
ANSWER(int, omp_test_lock, 1)
ANSWER(int, omp_is_initial_device, 1)
ANSWER(double, omp_get_wtime, seconds_now())
ANSWER(double, omp_get_wtick, 1e-9)
