#include "app/cli/command_line.h"

#include <algorithm>
#include <filesystem>
#include <system_error>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/base/platform.h"
#include "core/io/text/text.h"

namespace navscope {
namespace {

void add_flag(CLI::App& parser, const Flag& flag) {
    const auto accept = [&flag](const std::string& text) {
        const Result<void> accepted = flag.accept(text);
        if (accepted) return;
        throw CLI::ValidationError(
            fmt::format("{} is {}, but must be {}", flag.name, excerpt(text), accepted.error().message));
    };
    if (flag.name.starts_with('-') && flag.value_name.empty()) {
        parser.add_flag_callback(flag.name, [accept] { accept(""); }, flag.help);
        return;
    }
    if (flag.repeats) {
        parser.add_option(flag.name)->description(flag.help)->type_name(flag.value_name)->take_all()->each(accept);
        return;
    }
    parser.add_option_function<std::string>(flag.name, accept, flag.help)
        ->type_name(flag.value_name)
        ->required(flag.required)
        ->multi_option_policy(flag.name.starts_with('-') ? CLI::MultiOptionPolicy::TakeLast
                                                         : CLI::MultiOptionPolicy::Throw);
}

void describe_program(CLI::App& parser, const std::vector<Command>& commands) {
    std::string examples = "Examples:\n  navscope level.obj\n";
    parser.get_formatter()->column_width(30);
    parser.get_formatter()->label("SUBCOMMAND", "COMMAND");
    parser.set_version_flag("--version", "navscope " NAVSCOPE_VERSION, "Print the version and exit");
    parser.require_subcommand(1);
    for (const Command& command : commands) {
        CLI::App& subcommand = *parser.add_subcommand(command.name, command.summary)->group("Commands");
        subcommand.footer(fmt::format("Example:\n  {}", command.example));
        for (const Flag& flag : command.flags) add_flag(subcommand, flag);
        examples += fmt::format("  {}\n", command.example);
    }
    parser.footer(examples +
                  "\nExit code 0 means success. 1 means that the answer is no, such as an empty mesh or an incomplete "
                  "path.\n2 means bad input or usage.\n"
                  "\"navscope COMMAND --help\" lists a command's flags.");
}

/// Puts the default command in front when the words name none.
Result<void> name_a_command(std::vector<std::string>& words, const std::vector<Command>& commands) {
    const std::string first = words.empty() ? "" : words.front();
    std::vector<std::string_view> names;
    names.reserve(commands.size());
    for (const Command& command : commands) names.emplace_back(command.name);
    if (first == "--help" || first == "-h" || first == "--version" || std::ranges::count(names, first) > 0) return {};

    std::error_code ignored;
    if (!first.empty() && first.find_first_of("-./\\") == std::string::npos &&
        !std::filesystem::exists(path_of(first), ignored)) {
        return fail(fmt::format("{} is neither a file nor a command; the commands are {}", excerpt(first),
                                fmt::join(names, ", ")));
    }
    words.insert(words.begin(), commands.front().name);
    return {};
}

}  // namespace

Result<Answer> run_command_line(std::vector<std::string> words, const std::vector<Command>& commands) {
    if (const Result<void> named = name_a_command(words, commands); !named) return tl::unexpected(named.error());
    const std::string name = words.front();

    CLI::App parser("Bake a game level's navigation mesh, and see where agents can walk.", "navscope");
    parser.allow_windows_style_options(false);
    describe_program(parser, commands);
    try {
        std::ranges::reverse(words);  // CLI11 takes them from the back.
        parser.parse(words);
    } catch (const CLI::Success& help_or_version) {
        parser.exit(help_or_version);
        return Answer::yes;
    } catch (const CLI::ValidationError& error) {
        return fail(error.what());
    } catch (const CLI::ParseError& error) {
        return fail(fmt::format("{}; see \"navscope {} --help\"", error.what(), name));
    }
    return std::ranges::find(commands, name, &Command::name)->run();
}

}  // namespace navscope
