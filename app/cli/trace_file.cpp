#include "app/cli/trace_file.h"

#include <string>

#include <nlohmann/json.hpp>

#include "app/cli/output.h"
#include "core/io/file.h"
#include "core/search/trace/narrate.h"

namespace navscope {
namespace {

constexpr int trace_version = 1;

Json index_or_null(std::uint32_t index) {
    return index == no_index ? Json() : Json(index);
}

Json search_step_json(const NavMesh& mesh, const Trace& trace, const SearchStep& step) {
    Json json{{"phase", "search"},
              {"kind", name_of(step.kind)},
              {"node", index_or_null(step.node)},
              {"polygon", index_or_null(step.polygon.valid() ? mesh.number(step.polygon) : no_index)},
              {"parent_step", index_or_null(step.parent)},
              {"earlier_step", index_or_null(step.earlier)},
              {"position", json_of(step.position)},
              {"g", step.g},
              {"h", step.h},
              {"f", step.f()}};
    if (step.link != no_index) json["link"] = step.link;
    if (trace.query.search.algorithm == Algorithm::shortest) {
        json["left"] = json_of(step.left);
        json["right"] = json_of(step.right);
    }
    return json;
}

Json funnel_step_json(const FunnelStep& step) {
    return {{"phase", "funnel"},          {"kind", name_of(step.kind)}, {"portal", step.portal},
            {"apex", json_of(step.apex)}, {"left", json_of(step.left)}, {"right", json_of(step.right)}};
}

Json heading_json(const NavMesh& mesh, const Trace& trace) {
    const SearchOptions& options = trace.query.search;
    Json corridor = Json::array();
    for (const PolygonId polygon : trace.path.corridor) corridor.push_back(mesh.number(polygon));
    Json portals = Json::array();
    for (const Portal& portal : trace.portals)
        portals.push_back({{"left", json_of(portal.left)}, {"right", json_of(portal.right)}});
    return {{"version", trace_version},
            {"search", algorithm_names[static_cast<std::size_t>(options.algorithm)]},
            {"heuristic", heuristic_names[static_cast<std::size_t>(options.heuristic)]},
            {"weight", options.weight},
            {"open_list", open_list_names[static_cast<std::size_t>(options.open_list)]},
            {"status", name_of(trace.path.status)},
            {"corners", json_of(trace.path.corners)},
            {"corridor", corridor},
            {"portals", portals},
            {"steps_not_kept", trace.steps_not_kept}};
}

}  // namespace

Result<void> write_trace(const NavMesh& mesh, const Trace& trace, const std::filesystem::path& file) {
    // A million steps as one JSON value would take gigabytes, so they are turned into text one by one.
    std::string text = heading_json(mesh, trace).dump();
    text.pop_back();
    text += R"(,"steps":[)";
    for (std::size_t index = 0; index < trace.size(); ++index) {
        Json step = index < trace.search.size() ? search_step_json(mesh, trace, trace.search[index])
                                                : funnel_step_json(trace.funnel[index - trace.search.size()]);
        step["text"] = narrate(mesh, trace, index);
        text += index == 0 ? "\n" : ",\n";
        text += step.dump();
    }
    return write_bytes(file, text + "\n]}\n");
}

}  // namespace navscope
