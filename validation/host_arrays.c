// Arrays for traced_run.c.

#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

// The finaliser of MurmurHash3, by Austin Appleby.
static uint32_t scramble(uint32_t value) {
  value = (value ^ (value >> 16)) * 0x85ebca6bU;
  value = (value ^ (value >> 13)) * 0xc2b2ae35U;
  return value ^ (value >> 16);
}

static float fraction(uint32_t position) { return (float)((scramble(position) >> 8) + 1) * 0x1p-24F; }

static uint32_t whole_number(uint32_t position, uint32_t below) {
  return (uint32_t)(((uint64_t)scramble(position) * below) >> 32);
}

char* allocate_pool(size_t bytes) {
  const size_t huge_page = 2 << 20;
  const size_t rounded = (bytes / huge_page + 1) * huge_page;
  char* pool = aligned_alloc(huge_page, rounded);
  if (pool == NULL) return NULL;
  madvise(pool, rounded, MADV_HUGEPAGE);
#pragma omp parallel for
  for (size_t i = 0; i < rounded; i += 4096) pool[i] = 0;
  return pool;
}

void fill_double(double* values, int length, uint32_t seed) {
#pragma omp parallel for
  for (int i = 0; i < length; i++) values[i] = fraction(seed + i);
}

void fill_float(float* values, int length, uint32_t seed) {
#pragma omp parallel for
  for (int i = 0; i < length; i++) values[i] = fraction(seed + i);
}

void fill_bytes(uint8_t* values, int length, uint32_t seed) {
#pragma omp parallel for
  for (int i = 0; i < length; i++) values[i] = (uint8_t)scramble(seed + i);
}

void fill_integers(uint32_t* values, int length, uint32_t seed, uint32_t below) {
#pragma omp parallel for
  for (int i = 0; i < length; i++) values[i] = whole_number(seed + i, below);
}

void fill_steps(int* values, int length, int step) {
#pragma omp parallel for
  for (int i = 0; i < length; i++) values[i] = i * step;
}
