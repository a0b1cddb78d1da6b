// C and C++, through Clang and the system's own headers.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>

#include "analysis/front/compile/compile.hpp"
#include "analysis/front/compile/toolchain.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace roofcast::analysis {
namespace {

/// Whether a `for` stands outside all braces, as in Kerncraft's files.
bool has_bare_loop(std::string_view preprocessed) {
  std::ptrdiff_t depth = 0;
  for (const std::string_view line : split_lines(preprocessed)) {
    const auto words = split(line, " \t(");
    if (words.empty() || words[0].starts_with('#')) continue;
    if (depth == 0 && words[0] == "for") return true;
    depth += std::ranges::count(line, '{') - std::ranges::count(line, '}');
  }
  return false;
}

class ClangRun {
 public:
  ClangRun(const SourceRequest& request, Emit emit)
      : request_(request), is_cpp_(!request.path.ends_with(".c") && !request.path.ends_with(".h")) {
    // Code that GCC 12 accepts with a warning is accepted.
    language_ = {"-w",
                 "-fno-crash-diagnostics",
                 "-Wno-error=implicit-function-declaration",
                 "-Wno-error=implicit-int",
                 "-Wno-error=int-conversion",
                 "-Wno-error=incompatible-pointer-types",
                 "-Wno-error=incompatible-function-pointer-types",
                 "-Wno-error=return-mismatch",
                 "-Wno-error=c++11-narrowing",
                 "-Wno-error=register",
                 "-Wno-missing-template-arg-list-after-template-kw"};
    if (has_openmp(request)) language_ += {"-fopenmp"};
    if (is_cpp_) language_ += {"-std=gnu++20", "-fno-access-control"};
    if (emit == Emit::all) language_ += {"-femit-all-decls"};
    language_ += flags_starting_with(request, "-std=");
    preprocessor_ = Flags{is_cpp_ ? "-xc++" : "-xc", "-DNDEBUG"} + preprocessor_flags(request) +
                    flags_starting_with(request, "-march= -mavx -msse -mfma -isystem -include");
    if (is_cpp_) preprocessor_ += {"-Drestrict=__restrict", "-D_GLIBCXX_USE_TBB_PAR_BACKEND=0"};
  }

  CompiledSource compile() && {
    const std::string text = output_of(clang(preprocessor_ + Flags{"-E", request_.path}), request_.path);
    check_length(text, request_.path);
    source_.files = files_named_in(text);
    source_.own_files = files_named_in(text, false);
    source_.files.insert(clang_);
    const std::string& function = request_.options.function;
    if (is_cpp_ && function.find('<') != std::string::npos && function.find('(') == std::string::npos &&
        emit_bitcode(fmt::format("{}\nauto {} = &{};\n", text, wanted_marker, function))) {
      return std::move(source_);
    }
    if (emit_bitcode(text)) return std::move(source_);
    source_.bare = has_bare_loop(text);
    const std::string path = source_.bare ? wrap_bare_loops() : request_.path;
    if (source_.bare && emit_bitcode(clang(preprocessor_ + Flags{"-E", path}).output)) return std::move(source_);
    // A message about the file itself shows the user's own text.
    static_cast<void>(output_of(check_syntax(path), request_.path));
    throw InputError({request_.path}, fmt::format("does not compile\n{}", trim(errors_)));
  }

 private:
  [[nodiscard]] ProcessResult clang(const Flags& flags) const { return run_compiler(clang_, language_ + flags); }

  [[nodiscard]] ProcessResult check_syntax(const std::string& path) const {
    return clang(preprocessor_ + Flags{"-fsyntax-only", path});
  }

  /// -O1 keeps the bodies of C's inline functions. Any optimisation would change the operations as written.
  bool emit_bitcode(std::string_view preprocessed) {
    MarkedSource marked = mark_pragmas(preprocessed, is_cpp_, has_openmp(request_));
    Flags flags{"-O1",
                "-Xclang",
                "-disable-llvm-passes",
                "-Xclang",
                "-disable-lifetime-markers",
                "-g",
                "-fstandalone-debug",
                "-fno-discard-value-names",
                "-ffp-contract=off",
                "-fno-math-errno",
                "-fcx-limited-range",
                "-fno-strict-aliasing",
                "-fno-threadsafe-statics",
                "-emit-llvm",
                "-c",
                "-o",
                "-"};
#ifdef __x86_64__
    flags += {"-march=sapphirerapids"};  // so that any intrinsic compiles
#endif
    ProcessResult result = clang(flags + Flags{folder_.write(is_cpp_ ? "marked.ii" : "marked.i", marked.text)});
    source_.bitcode = std::move(result.output);
    source_.constructs = std::move(marked.constructs);
    errors_ = std::move(result.errors);
    return result.status == 0;
  }

  /// Puts a function around a bare loop file. The names that the file leaves undeclared become its size arguments.
  std::string wrap_bare_loops() {
    constexpr std::string_view complaint = "use of undeclared identifier '";
    const std::string text = read_text_file(request_.path);
    std::set<std::string> sizes;
    while (true) {  // one name at a time, since later complaints may follow from the first
      std::string path = folder_.write(
          "bare.c", fmt::format("#include <math.h>\n#line 1 {0:?}\nvoid kernel({1}) {{\n#line 1\n{2}\n}}\n",
                                request_.path, fmt::join(sizes, ", "), text));
      const std::string errors = check_syntax(path).errors;
      const std::size_t place = errors.find(complaint);
      if (place == std::string::npos) return path;
      const std::size_t start = place + complaint.size();
      if (!sizes.insert("int " + errors.substr(start, errors.find('\'', start) - start)).second) return path;
    }
  }

  const SourceRequest& request_;
  bool is_cpp_;
  std::string clang_ = llvm_program(ROOFCAST_CLANG);
  Flags language_;
  Flags preprocessor_;
  TemporaryFolder folder_;
  CompiledSource source_;
  std::string errors_;
};

}  // namespace

CompiledSource compile_c(const SourceRequest& request, Emit emit) { return ClangRun(request, emit).compile(); }

}  // namespace roofcast::analysis
