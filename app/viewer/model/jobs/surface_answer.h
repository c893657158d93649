#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/viewer/model/view/search_view.h"
#include "core/search/queries/circle_query.h"
#include "core/search/queries/surface_ray.h"

namespace navscope::viewer {

struct SurfaceRequest {
    std::shared_ptr<const NavMesh> mesh;
    SurfaceChoices choices;
    Vec3 start{0};
    /// Of a ray.
    Vec3 target{0};
    double snap = 1;

    bool operator==(const SurfaceRequest&) const = default;
};

/// What one of the Path tool's other modes found. Members that belong to another mode are empty.
struct SurfaceAnswer {
    SurfaceRequest request;
    /// Absent when the start is off the mesh, and then nothing was asked.
    std::optional<MeshPoint> centre;
    std::optional<SurfaceRay> ray;
    std::optional<NearestWall> wall;
    /// Those that the ray crossed, or those within the radius.
    std::vector<PolygonId> polygons;
    std::vector<MeshPoint> points;
    /// On the ground: the ray, or the way to the wall.
    std::vector<Vec3> line;

    bool found = false;
    std::string heading;
    std::string description;
};

[[nodiscard]] SurfaceAnswer answer(const SurfaceRequest& request);

}  // namespace navscope::viewer
