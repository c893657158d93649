#include "app/viewer/search_report.h"

#include <nlohmann/json.hpp>

#include "app/viewer/model/jobs/live_path.h"
#include "core/search/trace/narrate.h"

namespace navscope::viewer {
namespace {

using nlohmann::json;

json place_json(const Vec3& point) {
    return {point.x, point.y, point.z};
}

template <class Value>
json or_null(const std::optional<Value>& value) {
    return value ? json(*value) : json();
}

json route_json(const Route& route) {
    return {{"algorithm", algorithm_names[static_cast<std::size_t>(route.query.search.algorithm)]},
            {"length", route.length},
            {"expanded", route.path.effort.expanded},
            {"extra_length", route.from_shortest.extra_length},
            {"parts", route.from_shortest.parts_at.has_value()}};
}

json timeline_json(const SearchPlayback& playback, const SearchView& view) {
    const Trace& trace = playback.trace();
    const TraceCursor& cursor = playback.cursor();
    json report{{"step", cursor.position()},
                {"steps", trace.size()},
                {"search_steps", trace.search.size()},
                {"playing", view.playing},
                {"sentence", cursor.position() > 0 ? narrate(playback.mesh(), trace, cursor.position() - 1) : ""},
                {"open", playback.open_list().size()},
                {"closed", playback.closed_count()},
                {"next", nullptr},
                {"pointed", or_null(playback.site_at(view.under_mouse))},
                {"inspected", or_null(playback.inspected())},
                {"history", playback.history()}};
    if (view.pointed_step) report["pointed"] = playback.site_of(trace.search[*view.pointed_step]);
    if (!playback.open_list().empty()) {
        const SearchStep& next = trace.search[playback.open_list().front()];
        const Vec3 centre = playback.cells() != nullptr ? next.position : playback.mesh().centre(next.polygon);
        report["next"] = {{"site", playback.site_of(next)}, {"centre", place_json(centre)}};
    }
    return report;
}

json surface_json(const SurfaceAnswer& answer) {
    json points = json::array();
    for (const MeshPoint& point : answer.points) points.push_back(place_json(point.point));
    return {{"heading", answer.heading},
            {"polygons", answer.polygons.size()},
            {"points", points},
            {"end", answer.line.empty() ? json() : place_json(answer.line.back())}};
}

}  // namespace

json search_json(const Workspace& workspace) {
    const LivePath& path = workspace.path;
    const ShownPath* shown = path.shown();
    return {{"chosen", shown != nullptr ? route_json(*shown) : json()},
            {"pinned", shown != nullptr && shown->pinned ? route_json(*shown->pinned) : json()},
            {"timeline", path.playback() != nullptr ? timeline_json(*path.playback(), workspace.view.search) : json()},
            {"surface", path.surface() != nullptr ? surface_json(*path.surface()) : json()}};
}

}  // namespace navscope::viewer
