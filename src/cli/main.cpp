#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <exception>
#include <string>
#include <vector>

#include "base/output_guard.hpp"
#include "base/text.hpp"
#include "cli/command.hpp"

namespace roofcast::cli {
namespace {

constexpr int exit_failure = 1;
constexpr int exit_bad_input = 2;

/// In every command, an option with one of these names is a file to write.
constexpr std::array output_options{"output", "trace", "lookup", "record", "save-table"};

/// "device" for "-d,--device".
std::string option_key(const Option& option) {
  const std::string_view last = split(option.names, ",").back();
  return std::string(last.substr(last.find_first_not_of('-')));
}

void declare_option(CLI::App& app, const Option& option, Arguments::Values& values) {
  std::vector<std::string>& slot = values[option_key(option)];
  const bool positional = !option.names.starts_with('-');
  CLI::Option* declared = nullptr;
  if (option.value.empty() && !positional) {
    declared = app.add_flag_callback(
        option.names, [&slot] { slot = {"true"}; }, option.help);
  } else if (option.repeated) {
    declared = app.add_option(option.names, slot, option.help)->allow_extra_args(positional);
  } else {
    declared = app.add_option_function<std::string>(
        option.names, [&slot](const std::string& value) { slot = {value}; }, option.help);
  }
  declared->type_name(option.value)->required(option.required);
}

/// CLI11 would only say that a word was not expected; this names the nearest command or option.
void check_spelling(const std::vector<Command>& commands, const std::vector<std::string>& words) {
  if (words.empty() || words[0].starts_with('-')) {
    return;
  }
  const auto command = std::ranges::find(commands, words[0], &Command::name);
  std::vector<std::string> known;
  if (command == commands.end()) {
    std::ranges::transform(commands, std::back_inserter(known), &Command::name);
    throw InputError(unknown_name("command", words[0], known));
  }
  known.emplace_back("--help");
  for (const Option& option : command->options) {
    for (const std::string_view name : split(option.names, ",")) {
      if (name.starts_with("--")) {
        known.emplace_back(name);
      }
    }
  }
  for (auto word = words.begin(); word != std::ranges::find(words, "--"); ++word) {
    const std::string name = word->substr(0, word->find('='));
    if (word != words.begin() && is_among(*std::prev(word), "--args --cflags --ldflags"))
      continue;  // another program's
    if (name.starts_with("--") && std::ranges::find(known, name) == known.end()) {
      throw InputError(unknown_name("option", name, known));
    }
  }
}

int run_command_line(const std::vector<std::string>& words) {
  const std::vector<Command> commands = all_commands();
  check_spelling(commands, words);

  CLI::App app("Says how long a kernel will take on a device, and how much energy it will use, without running it.",
               "roofcast");
  app.set_version_flag("--version", "roofcast " ROOFCAST_VERSION);
  app.require_subcommand(0, 1);
  app.footer("Run 'roofcast COMMAND --help' for a command's options.");
  Arguments::Values values;
  const Command* chosen = nullptr;
  for (const Command& command : commands) {
    CLI::App* subcommand =
        app.add_subcommand(command.name, command.summary)->group("Commands")->footer(command.examples);
    if (!words.empty() && command.name == words[0]) {
      chosen = &command;
      for (const Option& option : command.options) {
        declare_option(*subcommand, option, values);
      }
    }
  }
  try {
    app.parse(std::vector<std::string>(words.rbegin(), words.rend()));
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    throw InputError(error.what() + ("; see 'roofcast " + (chosen != nullptr ? chosen->name + " " : "") + "--help'"));
  }
  if (chosen == nullptr) {
    report(app.help());
    return exit_bad_input;
  }
  const Arguments arguments(std::move(values));
  std::vector<std::string> outputs;
  std::ranges::transform(output_options, std::back_inserter(outputs), [&](auto name) { return arguments.text(name); });
  const OutputGuard guard(outputs);
  chosen->run(arguments);
  return 0;
}

}  // namespace
}  // namespace roofcast::cli

int main(int argc, char** argv) {
  using namespace roofcast::cli;
  try {
    return run_command_line({argv + 1, argv + argc});
  } catch (const roofcast::InputError& error) {
    report(std::string("roofcast: ") + error.what());
    return exit_bad_input;
  } catch (const std::exception& error) {
    report(std::string("roofcast: ") + error.what());
    return exit_failure;
  }
}
