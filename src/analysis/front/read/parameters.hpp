#pragma once

#include <map>
#include <optional>
#include <string>

#include "analysis/model/kernel.hpp"

namespace roofcast::analysis {

/// A number that the code does not show: its usual value, and the range that it is likely to lie in.
struct Guess {
  const char* stem = "";
  double usual = 0;
  double low = 0;
  double high = 0;
  bool is_share = false;
};

inline constexpr Guess trips_guess{"trips", 100, 10, 1000};
inline constexpr Guess length_guess{"length", 100, 10, 1000};
inline constexpr Guess row_guess{"row_length", 27, 5, 100};  ///< 27 is HPCG's matrix.
inline constexpr Guess completed_guess{"completed", 1, 0.1, 1, true};
inline constexpr Guess branch_guess{"branch", 0.5, 0.1, 0.9, true};
inline constexpr Guess rare_branch_guess{"branch", 0.01, 0, 0.1, true};
inline constexpr Guess common_branch_guess{"branch", 0.99, 0.9, 1, true};

/// The parameters of a kernel. Asking again with the same key gives the same one.
/// A region of a profiled program gets none: its sizes are unknown values, and its guesses plain numbers.
class Parameters {
 public:
  explicit Parameters(Kernel& kernel) : kernel_(kernel) {}

  /// An integer of the program.
  Expr size(const std::string& key, const std::string& name, const std::string& description,
            std::optional<double> default_value = {});
  /// The same, which the workload accepts whether or not it needs it.
  Expr argument(const std::string& name, const std::string& description, std::optional<double> default_value = {});
  /// The number of MPI ranks.
  Expr ranks();
  /// Named STEM_LINE, STEM_FILE_LINE, or STEM for a line of 0. Beyond the first few, those of a kind share one
  /// parameter.
  Expr guess(const Guess& kind, const std::string& key, int line, const std::string& description);

  [[nodiscard]] int guesses_made() const { return guesses_made_; }

  /// The value at the sizes asked for; NaN if one is lacking.
  [[nodiscard]] double given(const Symbol& symbol) const;
  [[nodiscard]] double given(const Expr& expr) const;
  /// Records that a decision rests on the given values of these parameters.
  void fix(const Expr& expr);

 private:
  void accept(const Expr& parameter);

  Kernel& kernel_;
  std::map<std::string, Expr> known_;
  std::map<std::string, int> guess_counts_;
  int guesses_made_ = 0;
};

}  // namespace roofcast::analysis
