#include <fmt/format.h>
#include <navscope/diagnose.h>

#include "core/api/sources.h"
#include "core/diagnose/check_level.h"
#include "core/diagnose/explain/explain_point.h"
#include "core/diagnose/explain/explain_route.h"
#include "core/project/derive.h"

namespace navscope::api {
namespace {

constexpr double snap_distance = 1;

navscope::Result<DiagnosisContext> context_from(navscope::Result<LevelSource> source, const std::string& type_name,
                                                const ParallelFor& parallel) {
    if (!source) return tl::unexpected(source.error());
    const std::vector<NamedAgentType>& types = source->project.agent_types;
    const auto type =
        type_name.empty()
            ? 0
            : static_cast<std::size_t>(std::ranges::find(types, type_name, &NamedAgentType::name) - types.begin());
    if (type == types.size()) return fail(fmt::format(R"(there is no agent type "{}")", type_name));
    const BakeRequest request = source->take_request(type);
    CallersExecutor executor(parallel);
    return build_mesh(request, executor).map([&](const Baked& baked) {
        DiagnosisContext context(source->project, type, request, baked, area_costs(source->project, type).value());
        context.game_meshes = {source->files.finished, source->files.finished_by_type};
        context.prepare_comparison(executor, nullptr);
        return context;
    });
}

Finding finding_of(const Cause& cause, std::span<const Remedy> remedies) {
    const bool is_fine = cause.reason == Reason::walkable || cause.reason == Reason::connected;
    Finding finding{std::string(name_of(cause.reason)), is_fine ? Finding::Severity::note : Finding::Severity::error,
                    cause.message, to_point(cause.at), cause.culprit.name};
    for (const Remedy& remedy : remedies)
        finding.fixes.push_back(fmt::format("{}. {}", remedy.words, describe_effects(remedy)));
    return finding;
}

Finding finding_of(const navscope::Finding& found) {
    Finding finding{found.kind, static_cast<Finding::Severity>(found.severity), found.message,
                    found.has_place ? std::optional(to_point(found.place())) : std::nullopt, found.blamed().name};
    if (depends_on_agent_type(found)) finding.agent_type = found.agent_type;
    if (found.fix) finding.fixes.push_back(found.fix_words + ".");
    return finding;
}

std::string out_of_range() {
    return fmt::format("a point must be within {:g} m of the origin", world_limit);
}

}  // namespace

struct Level::Data {
    DiagnosisContext context;

    static Level wrap(DiagnosisContext context) {
        Level level;
        level.data_ = std::make_shared<const Data>(Data{std::move(context)});
        return level;
    }
};

Result<Level> Level::open(const std::string& file, const std::string& agent_type, const ParallelFor& parallel) {
    return to_result(context_from(source_of(file), agent_type, parallel).map(Data::wrap));
}

Result<Level> Level::bake(const Triangles& level, const BakeSettings& settings, const ParallelFor& parallel) {
    return to_result(context_from(source_of(level, settings), {}, parallel).map(Data::wrap));
}

Result<Finding> Level::explain(const Point& at, const ParallelFor& parallel) const {
    if (!is_in_range(at)) return {std::nullopt, out_of_range()};
    CallersExecutor executor(parallel);
    const std::optional<Remedy> remedy = remedy_for_point(data_->context, to_core(at), snap_distance, executor);
    return {finding_of(explain_point(data_->context, to_core(at), snap_distance).cause,
                       remedy ? std::span(&*remedy, 1) : std::span<const Remedy>())};
}

Result<std::vector<Finding>> Level::explain_route(const Point& from, const Point& to,
                                                  const ParallelFor& parallel) const {
    if (!is_in_range(from) || !is_in_range(to)) return {std::nullopt, out_of_range()};
    CallersExecutor executor(parallel);
    const PathQuery query{to_core(from), to_core(to), snap_distance};
    return to_result(navscope::explain_route(data_->context, query, executor).map([&](const RouteAnswer& answer) {
        std::vector<Finding> findings;
        if (answer.detour)
            findings.push_back(finding_of({Reason::connected, describe(*answer.detour), query.goal}, answer.remedies));
        for (const Cause& cause : answer.blockages)
            findings.push_back(finding_of(cause, findings.empty() ? answer.remedies : std::span<const Remedy>()));
        if (answer.is_sealed_off) findings.front().message += fmt::format(" {}", sealed_off_words);
        return findings;
    }));
}

Result<std::vector<Finding>> Level::check(const ParallelFor& parallel) const {
    CallersExecutor executor(parallel);
    return to_result(find_faults(data_->context, snap_distance, executor).and_then([&](CheckReport report) {
        return find_fixes(data_->context, snap_distance, report.findings, executor).map([&] {
            std::vector<Finding> findings;
            for (const navscope::Finding& found : report.findings) {
                findings.push_back(finding_of(found));
                for (const navscope::Finding& repeat : found.repeats) findings.push_back(finding_of(repeat));
            }
            return findings;
        });
    }));
}

}  // namespace navscope::api
