#include "analysis/front/ir/library.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/text.hpp"

namespace roofcast::analysis {
namespace {

constexpr std::array<std::pair<Library, std::string_view>, 9> library_names{{
    {Library::allocates, "malloc calloc realloc aligned_alloc memalign valloc _mm_malloc omp_alloc"},
    {Library::parses,
     "atoi atol atoll strtol strtoll strtoul strtoull __isoc23_strto* std::stoi std::stol std::stoll std::stoul "
     "std::stoull"},
    {Library::thread_number, "omp_get_thread_num omp_get_team_num"},
    {Library::thread_count, "omp_get_num_threads omp_get_max_threads omp_get_num_procs omp_get_num_teams"},
    {Library::grows_vector,
     "std::vector::_M_realloc_insert std::vector::_M_realloc_append std::vector::__push_back_slow_path "
     "std::vector::__emplace_back_slow_path"},
    {Library::resizes_vector, "std::vector::resize"},
    {Library::sorts, "std::sort std::stable_sort qsort"},
    {Library::ignored,
     "_FortranAInitialize* _FortranADestroy* _FortranAProgram* _FortranAAllocatable* _FortranAPointer* "
     "free _mm_free posix_memalign omp_* acc_* __errno_location __cxa_* likwid_marker* __itt_* nvtx* "
     "cudaFree cudaSetDevice cudaDeviceSynchronize cudaStream* cudaEvent* cudaGetLastError "
     "hipFree hipSetDevice hipDeviceSynchronize hipStream* hipEvent* hipGetLastError "
     "llvm.experimental* llvm.dbg* llvm.assume llvm.stack* llvm.prefetch* llvm.lifetime* llvm.invariant* llvm.va_* "
     "llvm.x86.sse.sfence llvm.x86.sse2.mfence llvm.x86.avx.vzero* llvm.trap llvm.fake*"},
    {Library::input_output,
     "_FortranAio* _FortranAStop* _FortranAExit _FortranAAbort _FortranAReport* _FortranATrim _FortranAAdjust* "
     "_FortranAIndex* "
     "_FortranAScan* _FortranAVerify* _FortranARepeat _FortranACharacter* _FortranACpuTime _FortranASystemClock* "
     "_FortranADateAndTime "
     "_FortranAGet* _FortranAArgumentCount _FortranARandom* _FortranAFlush flush_ memcmp "
     "printf fprintf sprintf snprintf vprintf vfprintf vsprintf vsnprintf __printf_chk __fprintf_chk puts fputs putc "
     "fputc putchar perror scanf fscanf sscanf __isoc99_* __isoc23_* fopen fopen64 fclose fflush fread fwrite fgets "
     "fgetc getc getchar getline ungetc feof ferror fseek ftell rewind setbuf setvbuf open close read write lseek stat "
     "setenv putenv system remove unlink mkdir uname signal localtime_r gmtime asctime memchr strspn strcspn strpbrk "
     "std::_Rb_tree_* std::__detail::_List_node_base* std::__detail::_Prime* std::allocator* std::__throw_* "
     "std::__basic_file* std::filesystem* "
     "exit _exit abort getenv getopt getopt_long sysconf getpid gethostname sleep usleep time ctime clock times "
     "gettimeofday clock_gettime clock_getres getrusage difftime localtime strftime strcmp strncmp strcasecmp strcpy "
     "strncpy strcat strncat strlen strchr strrchr strstr strtok strdup strerror strtod strtof atof tolower toupper "
     "div ldiv lldiv isdigit isspace isalpha __ctype_* rand srand rand_r random srandom drand48 srand48 lrand48 "
     "std::basic_* std::ostream* std::istream* "
     "std::ios_base* std::string* std::endl std::flush std::setw std::setprecision std::getline std::to_string "
     "std::stod std::stof std::locale* std::use_facet std::time_put* std::ctype* std::__ostream_insert std::operator<< "
     "std::operator>> "
     "std::chrono::system_clock::now std::chrono::steady_clock::now std::random_device* std::mersenne_twister_engine* "
     "std::generate_canonical"},
}};

}  // namespace

Library library_function(std::string_view plain_name) {
  if (plain_name.starts_with("operator new")) return Library::allocates;
  if (plain_name.starts_with("operator delete")) return Library::ignored;
  for (const auto& [kind, names] : library_names) {
    if (is_among(plain_name, names)) return kind;
  }
  return Library::unknown;
}

}  // namespace roofcast::analysis
