#include "app/viewer/overlays/search_overlays.h"

namespace navscope::viewer {

void add_arrow(const Vec3& from, const Vec3& to, double head, Colour colour, float width, Shapes& shapes) {
    const double length = glm::distance(from, to);
    if (length == 0) return;
    const Vec3 back = (from - to) * std::min(head / length, 0.45);
    const Vec3 across = Vec3{-back.z, 0, back.x} * 0.5;
    for (const Vec3& tail : {from, to + back + across, to + back - across}) {
        shapes.lines.push_back({tail, to, colour, width});
    }
}

bool paint_polygons(const OverlaySource& source, const NavMesh& mesh, std::span<const PolygonId> polygons,
                    Colour colour, Shapes& shapes) {
    if (&mesh != source.mesh().get() || shapes.polygon_colours.empty()) return false;
    for (const PolygonId polygon : polygons) shapes.polygon_colours[mesh.number(polygon)] = colour;
    return true;
}

}  // namespace navscope::viewer
