#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/node.hpp"
#include "plan/step.hpp"
#include "plan/target.hpp"
#include "program/formulas.hpp"

// What a Workload holds: a tree of sequences and choices over typed leaves. Repeats are multiplied into the leaves.

namespace roofcast::detail {

inline constexpr std::size_t max_parameters = 128;
inline constexpr std::size_t max_phases = 20000;   ///< That run one after another.
inline constexpr std::size_t max_leaves = 100000;  ///< Of all forms together.

/// The value of a parameter that is left to its `default_formula`.
inline constexpr double left_to_formula = max_count;

/// What a parameter is set to if it is not given; null if it must be.
inline const double* value_if_absent(const Parameter& parameter) noexcept {
  if (parameter.default_value) return &*parameter.default_value;
  return parameter.default_formula.empty() ? nullptr : &left_to_formula;
}

/// A change to the source, and the demand that the leaf would then have.
struct Remedy {
  std::string where;
  std::string text;
  AnyCompiled<Formulas> compiled;
};

/// Work for one device.
struct Leaf {
  std::string name;
  Formulas<Work> counts;
  AnyCompiled<Formulas> compiled;
  std::vector<Remedy> remedies;
  std::optional<Formulas<double>> host_s;  ///< To issue one execution to an accelerator.
  std::optional<Precision> precision;      ///< Set if it does not follow the workload's.
  bool states_repeats = false;             ///< Then zero repeats mean that the leaf is skipped.
  /// Leaves with the same number share one statement of host traffic, which the first of them that runs pays for.
  std::optional<std::size_t> transfer_group;
  Notes notes;

  [[nodiscard]] bool skips(const Work& work) const noexcept { return states_repeats && work.repeats == 0; }
  /// Whether its counts say all that there is to say.
  [[nodiscard]] bool is_plain() const noexcept { return compiled.index() == 0 && notes.bits == 0 && !host_s; }

  /// Throws InputError for a formula without a valid result.
  [[nodiscard]] Work counts_at(const Algebra& algebra, const double* values, Precision chosen) const {
    Work work = counts.at(algebra, values, chosen);
    work.precision = precision.value_or(chosen);
    return work;
  }
};

/// An exchange of data between ranks.
struct Collective {
  struct Numbers {
    double bytes = 0;
    double neighbours = 0;
    double repeats = 1;
  };

  std::string name;
  std::string operation;
  Location where;  ///< Of `operation`.
  Formulas<Numbers> numbers;
};

struct Part;

struct Sequence {
  std::vector<Part> parts;
};

/// The same work in several forms. A target runs the first that is meant for it; the last is meant for all.
struct Forms {
  std::string name;
  std::vector<Part> parts;
  std::vector<Condition> conditions;
};

struct Part {
  std::variant<Sequence, Leaf, Collective, Forms> node;
};

/// A parameter whose default is a guess about the data.
struct Guess {
  std::size_t parameter = 0;
  double low = 0;
  double high = 0;
};

/// What the sizes must satisfy for the formulas to hold.
struct Requirement {
  Formulas<double> holds;
  std::string because;
  Location where;
};

struct Program {
  std::string name;
  std::string description;
  Precision precision = Precision::fp64;
  std::vector<std::string> notes;
  std::vector<std::string> missing;  ///< Callees whose work is not known.
  Node document;                     ///< As read, with included workloads in place of their names.
  Algebra algebra;
  std::vector<Guess> guesses;
  std::vector<Requirement> requirements;
  Part root;
  const Leaf* lone_leaf = nullptr;  ///< Set if one plain leaf is all there is, so that a Work can stand alone for it.
  /// That leaf's counts, of the parameters up to the last that is required. The defaults of the others are folded in.
  std::optional<Formulas<Work>> usual_counts;
  std::size_t usual_parameters = 0;
};

// NOLINTBEGIN(misc-no-recursion): limits::include_depth bounds the tree's depth

/// Calls `visit` with each Leaf and Collective that runs, in order. `choose` gives the Part of a Forms.
template <class Choose, class Visit>
void walk(const Part& part, const Choose& choose, const Visit& visit) {
  if (const auto* leaf = std::get_if<Leaf>(&part.node)) {
    visit(*leaf);
  } else if (const auto* collective = std::get_if<Collective>(&part.node)) {
    if constexpr (std::is_invocable_v<Visit, const Collective&>) visit(*collective);
  } else if (const auto* sequence = std::get_if<Sequence>(&part.node)) {
    for (const Part& next : sequence->parts) walk(next, choose, visit);
  } else if (const auto* forms = std::get_if<Forms>(&part.node)) {
    walk(choose(*forms), choose, visit);
  }
}

// NOLINTEND(misc-no-recursion)

/// The form that holds before a target is known.
struct GeneralForm {
  const Part& operator()(const Forms& forms) const noexcept { return forms.parts.back(); }
};

/// The forms that a target may run. They differ where a CPU's port competes with the code as written.
struct Rivals {
  const Part& asked;
  const Part& as_written;
};
[[nodiscard]] Rivals forms_for(const Forms& forms, Target target) noexcept;

/// The leaf that is all that the target runs, if it has only counts and the program has no requirement. Else null.
[[nodiscard]] const Leaf* lone_leaf_for(const Program& program, const Target& target) noexcept;

/// Throws InputError if the values miss a requirement, or a formula of any form has no valid result.
void check_sizes(const Program& program, const double* values, Precision precision);

}  // namespace roofcast::detail
