#include <memory>
#include <optional>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "app/cli/baked_level.h"
#include "app/cli/command.h"
#include "app/cli/flag_values.h"
#include "app/cli/output.h"
#include "app/cli/search_flags.h"
#include "app/jobs/thread_pool.h"
#include "core/diagnose/check_level.h"
#include "core/diagnose/explain/explain_point.h"
#include "core/diagnose/explain/explain_route.h"

namespace navscope {
namespace {

struct ExplainFlags {
    LevelFlags level;
    std::optional<Vec3> at;
    std::optional<Vec3> from;
    std::optional<Vec3> to;
    SearchOptions search;
};

Json json_of_cause(const Cause& cause) {
    return {{"reason", name_of(cause.reason)},
            {"message", cause.message},
            {"at", json_of(cause.at)},
            {"object", text_or_null(cause.culprit.name)},
            {"measured", number_or_null(cause.measured)},
            {"limit", number_or_null(cause.limit)}};
}

Json json_of_remedy(const Remedy& remedy, const ImportTransform& import) {
    Json links = Json::array();
    Json edits = Json::array();
    for (const Change& change : remedy.fix.changes) {
        if (const auto* added = std::get_if<AddLink>(&change)) links.push_back(json_of_ends(added->link));
        if (const auto* edit = std::get_if<EditLevel>(&change)) {
            edits.push_back({{"reason", name_of(edit->reason)},
                             {"object", text_or_null(edit->object)},
                             {"at", json_of(edit->at)},
                             {"excess", edit->excess},
                             {"size", edit->safe_size}});
        }
    }
    const SideEffects& effects = remedy.effects;
    Json other_types = Json::array();
    for (const SideEffects::OtherType& type : effects.other_types) {
        other_types.push_back(
            {{"agent_type", type.name}, {"mesh_gained", type.mesh_gained}, {"routes_broken", type.routes_broken}});
    }
    const auto& cost = effects.bake_cost;
    return {{"message", fmt::format("{}. {}", remedy.words, describe_effects(remedy))},
            {"proof", name_of(remedy.proof)},
            {"settings", settings_of(remedy.fix, import)},
            {"edits", edits},
            {"links", links},
            {"mesh_gained", effects.mesh_gained},
            {"islands_joined", json_of(effects.islands_joined)},
            {"routes_mended", effects.routes_fixed},
            {"routes_broken", effects.routes_broken},
            {"bake_cost", cost ? Json{{"cells", cost->cells}, {"bake_ms", cost->milliseconds}} : Json()},
            {"other_agent_types", other_types}};
}

/// The first remedy that is settings alone, and is proven. Where the body fits, that is never a change of the agent.
Json first_settings(const Cause& cause, std::span<const Remedy> remedies, const ImportTransform& import) {
    for (const Remedy& remedy : remedies) {
        Json settings = settings_of(remedy.fix, import);
        const bool suits = cause.reason != Reason::resolution || !remedy.fix.changes_agent();
        if (remedy.proof == Proof::trial && !settings.is_null() && suits) return settings;
    }
    return nullptr;
}

Json json_of_answer(const Cause& cause, std::span<const Remedy> remedies, const ImportTransform& import = {}) {
    Json answer = json_of_cause(cause);
    answer["fix"] = first_settings(cause, remedies, import);
    answer["remedies"] = Json::array();
    for (const Remedy& remedy : remedies) answer["remedies"].push_back(json_of_remedy(remedy, import));
    return answer;
}

void print_cause(const Cause& cause) {
    fmt::print("{} at {}: {}\n", name_of(cause.reason), point_in_words(cause.at), cause.message);
}

void print_remedies(std::span<const Remedy> remedies) {
    for (const Remedy& remedy : remedies) {
        fmt::print("{}: {}. {}\n", &remedy == remedies.data() ? "fix" : "or", remedy.words, describe_effects(remedy));
        fmt::print("{}", links_in_lines(remedy.fix));
    }
}

Answer answer_point(const DiagnosisContext& context, const ExplainFlags& flags, const Vec3& point, Executor& threads) {
    const Cause cause = explain_point(context, point, flags.level.snap).cause;
    std::vector<Remedy> remedies;
    if (std::optional<Remedy> remedy = remedy_for_point(context, point, flags.level.snap, threads))
        remedies.push_back(std::move(*remedy));
    if (flags.level.json) {
        print_json(json_of_answer(cause, remedies, import_of(context.project)));
    } else {
        print_cause(cause);
        print_remedies(remedies);
    }
    return cause.reason == Reason::walkable ? Answer::yes : Answer::no;
}

Answer answer_connected(const DiagnosisContext& context, const RouteAnswer& route, const Detour& detour,
                        const Vec3& goal, bool as_json) {
    if (!as_json) {
        fmt::print("connected: {}\n", describe(detour));
        for (const DetourShare& share : detour.shares) {
            fmt::print("  {:+.2f} m, {} at {}: {}\n", share.metres, name_of(share.kind), point_in_words(share.cause.at),
                       share.cause.message);
        }
        print_remedies(route.remedies);
        return Answer::yes;
    }
    Json answer =
        json_of_answer({Reason::connected, describe(detour), goal}, route.remedies, import_of(context.project));
    answer["blockages"] = Json::array();
    Json& shares = (answer["detour"] = {{"length", detour.length}, {"direct", detour.direct}})["shares"] =
        Json::array();
    for (const DetourShare& share : detour.shares) {
        Json& entry = shares.emplace_back(Json{{"kind", name_of(share.kind)}, {"metres", share.metres}});
        entry.update(json_of_cause(share.cause));
    }
    print_json(answer);
    return Answer::yes;
}

Answer answer_blocked(const DiagnosisContext& context, const RouteAnswer& route, bool as_json) {
    if (as_json) {
        Json answer = json_of_answer(route.blockages.front(), route.remedies, import_of(context.project));
        for (const Cause& cause : route.blockages) answer["blockages"].push_back(json_of_cause(cause));
        answer["sealed_off"] = route.is_sealed_off;
        if (route.is_sealed_off)
            answer["message"] = fmt::format("{} {}", route.blockages.front().message, sealed_off_words);
        print_json(answer);
    } else {
        for (const Cause& cause : route.blockages) print_cause(cause);
        print_remedies(route.remedies);
        if (route.is_sealed_off) fmt::print("{}\n", sealed_off_words);
    }
    return Answer::no;
}

Result<Answer> run_explain(const ExplainFlags& flags) {
    if (flags.at ? flags.from || flags.to : !flags.from || !flags.to)
        return fail("explain needs either --at X,Y,Z, or both --from X,Y,Z and --to X,Y,Z");
    Result<BakedLevel> level = bake_level(flags.level);
    if (!level) return tl::unexpected(level.error());
    std::vector<Finding> findings = level->findings;
    const DiagnosisContext context = context_of(std::move(*level));
    ThreadPool threads(flags.level.threads);
    // With no mesh at all, the way to one matters more than the place that was asked about.
    if (context.baked.mesh->polygon_count() == 0 && find_fixes(context, flags.level.snap, findings, threads)) {
        for (const Finding& finding : findings) fmt::print(stderr, "{}", finding_in_lines(finding, context.project));
    } else {
        print_findings(stderr, findings);
    }
    context.prepare_comparison(threads, nullptr);
    if (flags.at) return answer_point(context, flags, *flags.at, threads);

    const PathQuery query{flags.from.value_or(Vec3{0}), flags.to.value_or(Vec3{0}), flags.level.snap, flags.search};
    return explain_route(context, query, threads).map([&](const RouteAnswer& route) {
        return route.detour ? answer_connected(context, route, *route.detour, query.goal, flags.level.json)
                            : answer_blocked(context, route, flags.level.json);
    });
}

}  // namespace

Command explain_command() {
    const auto flags = std::make_shared<ExplainFlags>();
    return {
        .name = "explain",
        .summary = "Say why an agent cannot stand somewhere, why a route is blocked, or why it takes a detour",
        .example = "navscope explain level.obj --from 2,0,3 --to -18,0,3",
        .flags = with_level_flags(
            with_search_flags({file_argument(flags->level),
                               {"--at", "X,Y,Z", "A point on the level", into(flags->at, as_point)},
                               {"--from", "X,Y,Z", "The start of a route", into(flags->from, as_point)},
                               {"--to", "X,Y,Z", "The goal of the route", into(flags->to, as_point)}},
                              flags->search),
            flags->level),
        .run = [flags] { return run_explain(*flags); },
    };
}

}  // namespace navscope
