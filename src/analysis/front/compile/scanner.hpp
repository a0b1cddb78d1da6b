#pragma once

#include <algorithm>
#include <cctype>
#include <string_view>

#include "base/text.hpp"

namespace roofcast::analysis {

/// Finds where a statement of C or C++ ends. Comments and the preprocessor's lines are passed over.
class StatementScanner {
 public:
  StatementScanner(std::string_view text, std::size_t start) : text_(text), at_(start) {}

  std::size_t skip_statement() {
    std::string_view token = next();
    while (true) {  // through the heads of nested statements, and along a chain of `else if`
      if (token == "if") {
        if (next() == "constexpr") next();
        skip_brackets();
        const std::size_t end = skip_statement();
        if (next() != "else") return at_ = end;
      } else if (token == "for" || token == "while" || token == "switch") {
        next();
        skip_brackets();
      } else {
        break;
      }
      token = next();
    }
    if (token == "{") return skip_brackets();
    if (token == "do") skip_statement();
    for (; !token.empty() && token != ";"; token = next()) {
      if (token == "(" || token == "{") skip_brackets();
    }
    return at_;
  }

  /// A word, a number, a quoted text or one character. Empty at the end.
  std::string_view next() {
    skip_blanks();
    const std::size_t start = at_ = std::min(at_, text_.size());
    if (start == text_.size()) return {};
    const char first = text_[start];
    if (in_word()) {
      while (in_word() || (is_digit(first) && text_.substr(at_).starts_with('\''))) ++at_;
    } else if (++at_; first == '"' || first == '\'') {
      while (at_ < text_.size() && text_[at_] != first) at_ += text_[at_] == '\\' ? 2U : 1U;
      at_ = std::min(at_ + 1, text_.size());
    }
    return text_.substr(start, at_ - start);
  }

 private:
  void skip_blanks() {
    while ((at_ = text_.find_first_not_of(" \t\r\n", at_)) < text_.size()) {
      const std::string_view rest = text_.substr(at_);
      if (rest.starts_with("/*")) {
        at_ = std::min(text_.find("*/", at_ + 2), text_.size()) + 2;
      } else if (rest.starts_with('#') || rest.starts_with("//")) {
        at_ = text_.find('\n', at_);
        while (at_ < text_.size() && text_[at_ - 1] == '\\') at_ = text_.find('\n', at_ + 1);
      } else {
        return;
      }
    }
  }

  /// To the end of the bracket that was just opened.
  std::size_t skip_brackets() {
    for (int depth = 1; depth > 0 && at_ < text_.size();) {
      const std::string_view token = next();
      depth += token == "(" || token == "{" ? 1 : token == ")" || token == "}" ? -1 : 0;
    }
    return at_;
  }

  [[nodiscard]] bool in_word() const {
    return at_ < text_.size() && (std::isalnum(static_cast<unsigned char>(text_[at_])) != 0 || text_[at_] == '_');
  }

  std::string_view text_;
  std::size_t at_;
};

}  // namespace roofcast::analysis
