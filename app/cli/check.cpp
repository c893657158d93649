#include <algorithm>
#include <memory>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "app/cli/baked_level.h"
#include "app/cli/command.h"
#include "app/cli/flag_values.h"
#include "app/cli/junit.h"
#include "app/cli/output.h"
#include "app/cli/recording_flags.h"
#include "app/jobs/thread_pool.h"
#include "core/diagnose/check_level.h"
#include "core/diagnose/check_recording.h"
#include "core/diagnose/engine/mesh_comparison.h"
#include "core/io/file.h"
#include "core/io/recording/recording_file.h"

namespace navscope {
namespace {

struct CheckFlags {
    LevelFlags level;
    bool strict = false;
    std::optional<std::filesystem::path> junit;
    std::vector<std::filesystem::path> recordings;
    RecordingSpace recording_space;

    [[nodiscard]] bool fails(const Finding& finding) const {
        return finding.severity >= (strict ? Severity::warning : Severity::error);
    }
};

Result<CheckReport> report_of(const DiagnosisContext& context, const LevelFlags& flags, Executor& threads) {
    const CheckedTypes types = flags.agent_type ? CheckedTypes::the_contexts : CheckedTypes::all;
    return find_faults(context, flags.snap, threads, nullptr, types).and_then([&](CheckReport report) {
        return find_fixes(context, flags.snap, report.findings, threads).map([&] { return std::move(report); });
    });
}

/// One at a time, so that a day of playtests needs the memory of one.
Result<RecordingReport> check_recordings(const DiagnosisContext& context, const CheckFlags& flags, Executor& threads) {
    RecordingChecker checker(context, threads);
    RecordingReport all;
    for (const std::filesystem::path& file : flags.recordings) {
        const auto recording = read_recording(file, flags.recording_space);
        if (!recording) return tl::unexpected(recording.error());
        for (const std::string& warning : (*recording)->warnings)
            fmt::print(stderr, "warning: {}: {}\n", file.string(), warning);
        if (!(*recording)->has_goals)
            fmt::print(stderr,
                       "note: {} has no goals, so an agent that stands still cannot be told from one that is stuck\n",
                       file.string());
        Result<RecordingReport> report = checker.check(*recording, file.filename().string(), flags.recording_space);
        if (!report) return report;
        for (Finding& finding : report->findings) {
            if (flags.recordings.size() > 1 && finding.agent)
                finding.message = fmt::format("In {}, {}", file.filename().string(), finding.message);
            all.findings.push_back(std::move(finding));
        }
        all.heat.add(report->heat);
    }
    return all;
}

Json places_in_json(const std::vector<HeatMap::Spot>& places) {
    Json list = Json::array();
    for (const HeatMap::Spot& place : places) list.push_back({{"at", json_of(place.at)}, {"seconds", place.seconds}});
    return list;
}

template <class Test>
std::vector<const Finding*> findings_where(const std::vector<Finding>& findings, Test test) {
    std::vector<const Finding*> found;
    for (const Finding& finding : findings) {
        if (test(finding)) found.push_back(&finding);
        for (const Finding* repeat : findings_where(finding.repeats, test)) found.push_back(repeat);
    }
    return found;
}

/// Every route and every kind of finding is a case whether or not it fails, so a build server can keep their history.
std::vector<TestSuite> suites_of(const Project& project, std::size_t agent_type, const CheckReport& report,
                                 const CheckFlags& flags) {
    TestSuite routes{"navscope.routes"};
    for (const NamedRoute& route : project.routes) {
        TestCase& test = routes.cases.emplace_back(TestCase{item_label(project, route.id)});
        const auto is_its = [&](const Finding& finding) {
            return finding.kind == "route_failed" && finding.culprit.item == route.id;
        };
        const bool type_exists = std::ranges::count(project.agent_types, route.agent_type, &NamedAgentType::name) > 0;
        const bool is_run =
            route.is_of_type(project.agent_types[agent_type].name) || (type_exists && !flags.level.agent_type);
        if (const std::vector<const Finding*> failed = findings_where(report.findings, is_its); !failed.empty()) {
            Finding alone = *failed.front();
            alone.repeats.clear();
            test = {test.name, TestCase::Outcome::failed, alone.message, finding_in_lines(alone, project)};
        } else if (!is_run || !findings_where(report.dismissed, is_its).empty()) {
            test = {
                test.name, TestCase::Outcome::skipped,
                is_run ? "The route fails, but that finding is dismissed." : "The route is for another agent type."};
        }
    }
    TestSuite kinds{"navscope.findings"};
    std::vector<std::string_view> names = finding_kinds();
    for (const Finding& finding : report.findings) {
        if (std::ranges::count(names, finding.kind) == 0) names.emplace_back(finding.kind);
    }
    for (const std::string_view kind : names) {
        if (kind == "route_failed") continue;
        TestCase& test = kinds.cases.emplace_back(TestCase{std::string(kind)});
        for (const Finding& finding : report.findings) {
            if (finding.kind != kind) continue;
            if (test.details.empty()) test.message = finding.message;
            if (flags.fails(finding)) test.outcome = TestCase::Outcome::failed;
            test.details += finding_in_lines(finding, project);
        }
    }
    return {routes, kinds};
}

/// Nothing unless an engine's or the game's mesh lies on a level.
std::optional<Json> game_mesh_figures(const DiagnosisContext& context, const CheckReport& report) {
    SerialExecutor executor;
    const Result<MeshComparison> comparison = context.is_judged() ? compare_with_level(context, executor) : fail("");
    if (!comparison) return std::nullopt;
    const auto is_stale = [](const Finding& finding) { return finding.looks_stale; };
    return Json{{"on_level", share_on_level(context)},
                {"lost_area", comparison->lost_area},
                {"false_area", comparison->unfit_area},
                {"level_is_whole", context.unread_ground() == nullptr},
                {"looks_stale", !findings_where(report.findings, is_stale).empty()}};
}

void print_figures(const Json& figures) {
    if (!figures.value("level_is_whole", true)) {
        fmt::print("{:.1f}% of the mesh lies on the part of the level that was read.\n",
                   100 * figures.value("on_level", 0.0));
        return;
    }
    fmt::print(
        "{:.1f}% of the mesh lies on the level. It lacks {:.1f} m² where the agent fits, and has {:.1f} m² where it "
        "does not.{}\n",
        100 * figures.value("on_level", 0.0), figures.value("lost_area", 0.0), figures.value("false_area", 0.0),
        figures.value("looks_stale", false) ? " The bake looks stale." : "");
}

void print_report(const CheckReport& report, const Project& project, bool passes) {
    for (const Finding& finding : report.findings) fmt::print("{}", finding_in_lines(finding, project));
    const auto count = [&](Severity severity) {
        return std::ranges::count(report.findings, severity, &Finding::severity);
    };
    fmt::print("{}: {}, {}, {}{}\n", passes ? "passed" : "failed", counted(count(Severity::error), "error"),
               counted(count(Severity::warning), "warning"), counted(count(Severity::note), "note"),
               report.dismissed.empty() ? "" : fmt::format("; {} dismissed", report.dismissed.size()));
}

Result<Answer> run_check(const CheckFlags& flags) {
    Result<BakedLevel> level = bake_level(flags.level);
    if (!level) return tl::unexpected(level.error());
    // A recording takes the place of the simulation.
    if (!flags.recordings.empty()) level->project.agents.clear();
    const DiagnosisContext context = context_of(std::move(*level));
    if (const Result<void> usable =
            flags.junit ? check_output(flags.level, context.project, "--junit", *flags.junit) : Result<void>{};
        !usable)
        return tl::unexpected(usable.error());
    ThreadPool threads(flags.level.threads);
    const Result<RecordingReport> recorded = check_recordings(context, flags, threads);
    if (!recorded) return tl::unexpected(recorded.error());
    Result<CheckReport> report = report_of(context, flags.level, threads);
    if (!report) return tl::unexpected(report.error());
    if (!flags.recordings.empty()) report = with_recorded(std::move(*report), recorded->findings, context.project);
    const std::vector<HeatMap::Spot> worst_places = recorded->heat.worst_places(3);
    const Result<void> done =
        flags.junit
            ? write_bytes(*flags.junit, junit_xml(suites_of(context.project, context.agent_type, *report, flags)))
            : Result<void>{};
    if (!done) return tl::unexpected(done.error());

    const bool passes =
        std::ranges::none_of(report->findings, [&](const Finding& finding) { return flags.fails(finding); });
    const std::optional<Json> figures = game_mesh_figures(context, *report);
    if (flags.level.json) {
        Json result{{"passed", passes},
                    {"findings", json_of(report->findings, import_of(context.project))},
                    {"dismissed", json_of(report->dismissed)}};
        if (figures) result["game_mesh"] = *figures;
        if (!flags.recordings.empty()) result["worst_places"] = places_in_json(worst_places);
        print_json(result);
    } else {
        if (figures) print_figures(*figures);
        for (const HeatMap::Spot& place : worst_places)
            fmt::print("Agents stood still short of their goals for {:.0f} s near {}\n", place.seconds,
                       point_in_words(place.at));
        print_report(*report, context.project, passes);
    }
    return passes ? Answer::yes : Answer::no;
}

}  // namespace

Command check_command() {
    const auto flags = std::make_shared<CheckFlags>();
    return {
        .name = "check",
        .summary = "List the problems of a level or a project, with fixes; exit with 1 if there are errors",
        .example = "navscope check level.navscope.json --strict --junit report.xml",
        .flags = with_level_flags(
            with_recording_flags(
                {file_argument(flags->level),
                 {"--strict", "", "Fail on warnings too", turn_on(flags->strict)},
                 {"--junit", "FILE.xml", "Write the result as JUnit XML", into(flags->junit, as_path)}},
                flags->recordings, flags->recording_space),
            flags->level),
        .run = [flags] { return run_check(*flags); },
    };
}

}  // namespace navscope
