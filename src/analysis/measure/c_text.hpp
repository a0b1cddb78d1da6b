#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

// A C or C++ file as its author wrote it, read just far enough to rewrite its loops. Places are numbers of tokens.

namespace roofcast::analysis {

/// From `begin` up to, not including, `end`.
struct Tokens {
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// `for (TYPE COUNTER = FIRST; COUNTER < END; COUNTER += STEP) BODY`, or one that counts down.
struct LoopText {
  std::size_t start = 0;
  std::string type;  ///< Empty if the counter is declared before.
  std::string counter;
  std::string first;
  std::string end;  ///< The first value that is left out.
  std::string step;
  Tokens body;
};

/// The variables that a loop's body sets, and that are declared outside it.
struct SetVariables {
  std::set<std::string> scratch;
  std::map<std::string, char> totals;  ///< With one of + * & | ^, or < and > for the least and the greatest.
};

struct FunctionText {
  std::string name;
  std::size_t start = 0;  ///< Of its name, with its scope.
  Tokens body;
};

class CText {
 public:
  explicit CText(std::string_view text);

  [[nodiscard]] std::string_view operator[](std::size_t place) const {
    return place < tokens_.size() ? tokens_[place] : std::string_view();
  }
  [[nodiscard]] std::size_t start_of(std::size_t place) const {
    return static_cast<std::size_t>(tokens_.at(place).data() - text_.data());
  }
  [[nodiscard]] std::size_t end_of(std::size_t place) const { return start_of(place) + tokens_[place].size(); }
  /// The names among them, without those of members.
  [[nodiscard]] std::set<std::string> names(Tokens part) const;
  /// The place after the statement that starts here.
  [[nodiscard]] std::size_t statement_end(std::size_t place) const;
  /// The place of the first token at or after this character.
  [[nodiscard]] std::size_t place_at(std::size_t character) const;

  /// The one on this line with this counter, or else the line's first.
  [[nodiscard]] std::optional<LoopText> loop_on(int line, std::string_view counter) const;
  /// The loop that is all of another's body.
  [[nodiscard]] std::optional<LoopText> loop_within(const LoopText& outer) const;
  [[nodiscard]] std::set<std::string> declared_in(Tokens part) const;
  [[nodiscard]] SetVariables set_in(Tokens part) const;
  [[nodiscard]] std::vector<FunctionText> functions() const;
  /// Where the file's first statement with this name starts.
  [[nodiscard]] std::optional<std::size_t> declaration_of(std::string_view name) const;

 private:
  [[nodiscard]] std::optional<LoopText> loop_at(std::size_t place) const;
  [[nodiscard]] std::string joined(std::size_t begin, std::size_t end) const;
  /// The first such token from `place` on that lies in no bracket opened since.
  [[nodiscard]] std::size_t find(std::string_view token, std::size_t place) const;
  [[nodiscard]] bool is_variable(std::size_t place) const;
  [[nodiscard]] char total_at(std::size_t first_use, Tokens part) const;

  std::string_view text_;
  std::vector<std::string_view> tokens_;
};

}  // namespace roofcast::analysis
