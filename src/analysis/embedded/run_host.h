/* Runs the function on this CPU. It is C and C++, and follows entry.h. */
#include <stdlib.h>
#include <string.h>

ROOFCAST_ENTRY char* roofcast_allocate(long bytes, int place) {
  (void)place;
  return (char*)aligned_alloc(64, (size_t)(bytes + 63) / 64 * 64);
}

ROOFCAST_ENTRY void roofcast_free(char* block) { free(block); }

/* Each thread is the first to touch its share of the pages. */
ROOFCAST_ENTRY void roofcast_copy(char* to, const char* from, long bytes) {
  const long page = 4096;
#pragma omp parallel for schedule(static)
  for (long at = 0; at < bytes; at += page) memcpy(to + at, from + at, (size_t)(bytes - at < page ? bytes - at : page));
}

/* No repeats stands for one call that is not timed. */
ROOFCAST_ENTRY double roofcast_run(char* slots, long repeats) {
  do roofcast_call(slots);
  while (--repeats > 0);
  return 0;
}
