#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "analysis/front/read/parameters.hpp"
#include "analysis/front/read/value.hpp"

namespace roofcast::analysis {

/// Where the code makes a test.
struct Site {
  const void* instruction = nullptr;
  int line = 0;        ///< In the user's file.
  std::string detail;  ///< Tells apart the tests of a line; the same for each inlined copy of one.
};

/// Makes a kernel's conditions, and reasons about the guards that are built from them.
class Conditions {
 public:
  Conditions(Kernel& kernel, Parameters& parameters) : kernel_(kernel), parameters_(parameters) {}

  /// Makes `result` true when the condition `holds`.
  void test(Value& result, const Site& site, Condition::Kind kind, const Expr& value, bool holds);
  /// Makes `result` true with a chance that a profile has counted.
  void count(Value& result, const Site& site, double chance);
  [[nodiscard]] const void* instruction_of(Literal literal) const {
    return origins_[literal.condition].site.instruction;
  }
  /// Whether the tested value had Value's flag of that name.
  [[nodiscard]] bool varies(int condition) const { return origins_[condition].varies; }
  [[nodiscard]] bool is_of_thread(int condition) const { return origins_[condition].of_thread; }
  /// Gives the conditions of an instruction a known outcome, or none again.
  void decide(const void* instruction, std::optional<bool> outcome);
  /// Forgets all but the first so many.
  void truncate(int count);

  [[nodiscard]] bool is_on_data(const Guard& guard) const;
  /// The outcome at the sizes asked for, which are then fixed.
  [[nodiscard]] std::optional<bool> outcome_at_sizes(const Guard& guard);
  /// Keeps a guard short: paths that differ only in tests on data become one, with the sum of their chances.
  [[nodiscard]] Guard shortened(Guard guard);
  /// `a` where the guard holds and else `b`, if that can be written down.
  [[nodiscard]] std::optional<Expr> choose_number(const Guard& when, const Expr& a, const Expr& b) const;

  /// Lets the bookkeeping outside all loops run always, so that the tests around it ask for no parameter.
  void drop_idle_tests();
  /// The last step: gives each test on data a parameter, the chance that it is true as written.
  void name_chances();

 private:
  struct Origin {
    Site site;
    bool on_data = false;
    bool varies = false;
    bool of_thread = false;
    Guard joins;  ///< The paths that it stands for, if shortened() made it.
    bool counted = false;
  };

  [[nodiscard]] Expr indicator(Literal literal) const;
  [[nodiscard]] std::optional<Expr> choose_by_one(Literal literal, const Expr& a, const Expr& b) const;
  [[nodiscard]] std::vector<bool> used_conditions() const;
  [[nodiscard]] Expr guessed_chance(int index);

  Kernel& kernel_;
  Parameters& parameters_;
  Pool<Origin> origins_;
  std::map<const void*, bool> decided_;
  std::map<std::string, int> by_formula_;  ///< So that a test which is made twice has one outcome.
};

}  // namespace roofcast::analysis
