#include <algorithm>

#include <fmt/format.h>

#include "app/viewer/model/items/entities.h"
#include "app/viewer/model/items/handles.h"
#include "app/viewer/model/jobs/live_meshes.h"
#include "app/viewer/overlays/overlays.h"
#include "app/viewer/theme.h"

namespace navscope::viewer {
namespace {

/// A chevron that faces the eye, with its tip at `tip`. `size` is in metres.
void add_arrowhead(const Vec3& tip, const Vec3& behind, double size, const ViewState& view, std::vector<Strip>& wire) {
    const Vec3 sideways = glm::cross(behind - tip, view.camera.forward());
    if (sideways == Vec3{0}) return;
    const Vec3 side = glm::normalize(sideways) * (size * 0.55);
    const Vec3 back = glm::normalize(glm::cross(view.camera.forward(), sideways)) * size;
    wire.push_back({tip + back + side, tip, tip + back - side});
}

/// An arc with an arrowhead for each way that it can be taken. One that is only a few pixels long has none.
std::vector<Strip> arrowed_arc(const Vec3& from, const Vec3& to, bool two_way, double head_pixels,
                               const ViewState& view) {
    const double pixel = metres_per_pixel(view, (from + to) / 2.0);
    const double pixels = glm::distance(from, to) / std::max(pixel, 1e-9);
    const Strip arc = arc_between(from, to, pixels < 12 ? 2 : (pixels < 40 ? 8 : 16));
    std::vector<Strip> wire{arc};
    if (pixels < 12) return wire;
    const std::size_t inset = arc.size() / 8;
    const double size = std::min(head_pixels, pixels / 4) * pixel;
    add_arrowhead(arc[arc.size() - 1 - inset], arc[arc.size() - 2 - inset], size, view, wire);
    if (two_way) add_arrowhead(arc[inset], arc[inset + 1], size, view, wire);
    return wire;
}

void add_loose_end(const Vec3& at, const LinkEnd& end, Drawing& drawing) {
    if (end.gap != infinity) drawing.shapes.add_dashes(at, end.point, theme::loose, 2);
    add_rimmed_dot(at, theme::loose, 12, drawing.shapes);
    std::string words = end.gap == infinity ? "No mesh" : fmt::format("{:.2f} m off the mesh", end.gap);
    if (end.is_obstructed()) words = "Cut off from the mesh";
    drawing.labels.push_back({at, words, theme::loose});
    drawing.add_legend_once({"Link end not attached", LegendEntry::Mark::dot, {theme::loose}});
}

void add_rejected_link(const Link& link, const ViewState& view, Drawing& drawing) {
    const bool is_filtered = link.rejection.is_intended();
    const Colour colour = is_filtered ? theme::link.darkened(theme::excluded_shade) : theme::loose;
    drawing.shapes.add_wire(arrowed_arc(link.from, link.to, link.two_way, 6, view), colour, 1.5F);
    drawing.add_legend_once({is_filtered ? "Link, filtered out" : "Dead link", LegendEntry::Mark::line, {colour}});
}

void add_placed_link(const OverlaySource& source, const NamedLink& named, Drawing& drawing) {
    Shapes& shapes = drawing.shapes;
    const Link& link = named.link;
    const PlacedLink* placed = placement_of(source.project(), source.mesh().get(), named);
    const bool selected = source.view.selection.has(Entity::item(named.id));
    if (placed != nullptr && placed->link.rejection.is_intended()) {
        const Colour dark = theme::link.darkened(theme::excluded_shade);
        shapes.add_wire(arrowed_arc(link.from, link.to, link.two_way, 6, source.view),
                        selected ? theme::selection : dark, 1.5F);
        drawing.add_legend_once({"Link not in use", LegendEntry::Mark::line, {dark}, true});
        return;
    }
    const Colour colour =
        selected ? theme::selection : (placed != nullptr && !placed->usable() ? theme::loose : theme::link);
    shapes.add_wire(wireframe_of(named), colour, 1.4F);
    const std::vector<Strip> arrow = arrowed_arc(link.from, link.to, link.two_way, 10, source.view);
    shapes.add_wire(arrow, theme::outline, 4.6F);
    shapes.add_wire(arrow, colour, 2.6F);
    drawing.add_legend_once({"Link", LegendEntry::Mark::line, {theme::link}, true});
    if (placed == nullptr) return;
    for (const auto& [at, end] : {std::pair{link.from, placed->from}, std::pair{link.to, placed->to}}) {
        if (!end.attached) {
            add_loose_end(at, end, drawing);
            continue;
        }
        shapes.lines.push_back({at, end.point, colour, 1.4F});
        add_rimmed_dot(end.point, colour, 7, shapes);
    }
}

}  // namespace

void add_link_overlay(const OverlaySource& source, Drawing& drawing) {
    if (const auto& mesh = source.mesh(); mesh && source.view.show_generated_links && source.view.show_mesh) {
        // The project's own come first, and are drawn below.
        const std::size_t own = std::min(source.meshes.bake()->input.links.size(), mesh->links().size());
        for (const PlacedLink& placed : mesh->links().subspan(own)) {
            const Link& link = placed.link;
            if (source.view.visibility.cuts_away(std::max(link.from.y, link.to.y))) continue;
            if (link.rejection) add_rejected_link(link, source.view, drawing);
            if (!placed.usable()) continue;
            const auto origin = static_cast<std::size_t>(link.origin);
            const Colour colour = std::array{theme::link, theme::drop_link, theme::jump_link}[origin];
            drawing.shapes.add_wire(arrowed_arc(link.from, link.to, link.two_way, 6, source.view), colour, 1.5F);
            drawing.add_legend_once(
                {std::array{"Link", "Drop", "Jump"}[origin], LegendEntry::Mark::line, {colour}, origin == 0});
        }
    }
    for (const NamedLink& link : source.project().links) {
        if (!source.view.visibility.hides(Entity::item(link.id))) add_placed_link(source, link, drawing);
    }
}

std::vector<Vec3> with_link_arcs(const std::vector<Vec3>& surface, const Path& path) {
    std::vector<Vec3> line;
    auto next = path.links.begin();
    for (const Vec3& point : surface) {
        const bool lands = next != path.links.end() && !line.empty() &&
                           plan(point) == plan(path.corners[next->corner + 1]) &&
                           plan(line.back()) == plan(path.corners[next->corner]);
        if (lands) {
            const Strip arc = arc_between(line.back(), point);
            line.insert(line.end(), arc.begin() + 1, arc.end() - 1);
            ++next;
        }
        line.push_back(point);
    }
    return line;
}

}  // namespace navscope::viewer
