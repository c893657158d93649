#include "core/diagnose/measure/local_ground.h"

#include <algorithm>
#include <cmath>

namespace navscope {
namespace {

/// Faces steeper than 80 degrees are walls, not slopes.
constexpr double wall_normal_y = 0.17;
/// In grid units: what makes an edge is within this distance of it.
constexpr double edge_precision = 7;
/// The floors only tell one storey from another, so a large box gets large cells.
constexpr double most_cells_across = 100;

BakeSettings local_settings(const Box& box, double reach, const AgentType& agent) {
    const double across = std::max(box.size().x, box.size().z) + 2 * reach;
    return {.cell_size = std::max(cell_size_for(agent, {}), across / most_cells_across)};
}

Vec3 nearest_of(const GroundLine& edge, const Vec3& point) {
    return edge.point(edge.nearest(plan(point)));
}

double apart(const Vec3& first, const Vec3& second) {
    return glm::distance(plan(first), plan(second));
}

}  // namespace

void fill_survey(TileSurvey& survey, const BakeGrid& grid, CellWindow cells, std::span<const LevelFace> faces,
                 const std::set<PartId>& unmarked) {
    survey.begin(grid, cells);
    for (std::uint32_t index = 0; index < faces.size(); ++index) {
        const LevelFace& face = faces[index];
        const bool is_marked = face.is_not_walkable && !unmarked.contains(face.part);
        survey.faces.add(snap_triangle(face.corners, face.normal, face.normal.y >= grid.least_normal_y),
                         {is_marked ? Role::not_walkable : Role::walkable}, index);
    }
}

LocalGround::LocalGround(const LevelFaces& level, const Box& box, double reach, const AgentType& agent,
                         const std::set<PartId>& unmarked)
    : grid_(agent, local_settings(box, reach, agent)) {
    // Edges are found as far as the margin beyond the cells.
    const double cell = grid_.cell * grid_unit;
    const double inset = std::min(grid_.margin * grid_unit, reach);
    const auto cell_of = [&](double metres) { return floor_divide(to_grid(metres), grid_.cell); };
    const GridPoint first{cell_of(box.min.x - reach + inset), cell_of(box.min.z - reach + inset)};
    const CellWindow cells{first.x, first.z, cell_of(box.max.x + reach - inset) - first.x + 2,
                           cell_of(box.max.z + reach - inset) - first.z + 2};
    const double around = reach - inset + grid_.face_border * grid_unit + cell;
    const double climb = (reach + glm::length(plan(box.size()))) * std::clamp(grid_.steepest_gradient, 1.0, 6.0) +
                         2 * agent.step_height + agent.height;
    faces_ =
        level.within({box.min - Vec3{around, climb, around}, box.max + Vec3{around, climb + agent.height, around}});
    fill_survey(survey_, grid_, cells, faces_, unmarked);
    StageClock::Times unread{};
    StageClock clock(unread);
    survey_.find_edges(TileSurvey::Scope::all, clock);
}

Vec3 LocalGround::to_survey(const Vec3& point) const {
    const GridPoint origin = survey_.faces.origin();
    return point * grid_units_per_metre - Vec3{origin.x, 0, origin.z};
}

bool LocalGround::is_ground(const FaceHit& hit) {
    for (std::uint32_t index = 0; index < survey_.faces.size(); ++index) {
        if (faces_[survey_.faces[index].source].corners == hit.face.corners)
            return survey_.is_ground(index, plan(to_survey(hit.point)));
    }
    return false;
}

std::uint32_t LocalGround::floor_near(const Vec3& point) const {
    const WalkableField& field = survey_.field();
    const CellWindow cells = survey_.cells();
    std::uint32_t best = no_index;
    double least = grid_.step_height + grid_.cell * (1.5 + std::min(grid_.steepest_gradient, 2.0));
    for (const int corner : {0, 1, 2, 3}) {
        const std::int32_t x = round_to_int(point.x / grid_.cell - 0.5) + corner % 2;
        const std::int32_t z = round_to_int(point.z / grid_.cell - 0.5) + corner / 2;
        const std::int32_t border = grid_.floor_border;
        if (std::min(x, z) < -border || x >= cells.width + border || z >= cells.depth + border) continue;
        for (std::uint32_t floor = field.lowest_floor(cells.x + x, cells.z + z); floor != no_index;
             floor = field.floor_above(floor)) {
            const Vec3 centre{x * grid_.cell, field.heights[floor], z * grid_.cell};
            const double off = apart(centre, point) + std::abs(centre.y - point.y);
            if (off >= least) continue;
            least = off;
            best = floor;
        }
    }
    return best;
}

double LocalGround::height_towards(const Vec3& from, Vec2 to) const {
    const WalkableField& field = survey_.field();
    double height = from.y;
    for (std::uint32_t floor = floor_near(from); floor != no_index;) {
        const Vec2 way = to - field.place(floor).units();
        if (glm::length(way) < 1.5 * grid_.cell) break;
        floor = field.link(floor, direction_of(way));
        if (floor != no_index) height = field.heights[floor];
    }
    return height;
}

std::vector<GroundLine> LocalGround::edges_around(const Vec3& from, double reach) const {
    std::vector<GroundLine> edges;
    for (const GroundLine& edge : survey_.eroded().edges) {
        const Vec3 point = nearest_of(edge, from);
        if (apart(point, from) <= reach &&
            std::abs(height_towards(from, plan(point)) - point.y) <= same_ground_height(grid_))
            edges.push_back(edge);
    }
    return edges;
}

std::optional<Feature> LocalGround::nearest_edge(const Vec3& from, double reach) {
    const Vec3 start = to_survey(from);
    const std::vector<GroundLine> edges = edges_around(start, reach * grid_units_per_metre);
    if (edges.empty()) return std::nullopt;
    const GroundLine nearest =
        std::ranges::min(edges, {}, [&](const GroundLine& edge) { return apart(nearest_of(edge, start), start); });
    return feature_seen_from(start, nearest_of(nearest, start));
}

std::optional<Feature> LocalGround::first_edge(const Vec3& from, Vec2 heading, double length) {
    const Vec3 start = to_survey(from);
    std::optional<Vec3> first;
    double least = length * grid_units_per_metre;
    for (const GroundLine& edge : survey_.eroded().edges) {
        const double crossing = turn(heading, edge.direction);
        if (crossing == 0) continue;
        const double ahead = turn(edge.start - plan(start), edge.direction) / crossing;
        const double along = turn(edge.start - plan(start), heading) / crossing;
        if (ahead < 0 || ahead > least || along < -edge_precision || along > edge.length + edge_precision) continue;
        const Vec3 point = edge.point(along);
        if (std::abs(height_towards(start, plan(point)) - point.y) > same_ground_height(grid_)) continue;
        least = ahead;
        first = point;
    }
    return first ? std::optional(feature_seen_from(start, *first)) : std::nullopt;
}

std::optional<Opening> LocalGround::opening_at(const Vec3& from, double reach) {
    Vec3 middle = to_survey(from);
    const std::vector<GroundLine> edges = edges_around(middle, reach * grid_units_per_metre);
    // The nearest point to `side` that is beyond the middle.
    const auto facing = [&](const Vec3& side) {
        std::optional<Vec3> best;
        for (const GroundLine& edge : edges) {
            const Vec3 point = nearest_of(edge, side);
            if (glm::dot(plan(point - middle), plan(side - middle)) > 0) continue;
            if (!best || apart(point, side) < apart(*best, side)) best = point;
        }
        return best;
    };
    std::optional<Vec3> left = facing(middle);
    std::optional<std::array<Vec3, 2>> narrowest;
    for (int round = 0; round < 8 && left; ++round) {
        const std::optional<Vec3> right = facing(*left);
        if (!right || (narrowest && apart(*left, *right) > apart((*narrowest)[0], (*narrowest)[1]) - 0.5)) break;
        narrowest = {*left, *right};
        middle = (*left + *right) / 2.0;
        left = facing(*right);
    }
    if (!narrowest) return std::nullopt;
    return Opening{feature_seen_from(middle, (*narrowest)[0]), feature_seen_from(middle, (*narrowest)[1])};
}

std::vector<Feature> LocalGround::edges_near(const Vec3& from, double reach) {
    const Vec3 start = to_survey(from);
    std::vector<Feature> features;
    for (const GroundLine& edge : survey_.eroded().edges) {
        const double inset = std::min(edge.length / 2, 2 * edge_precision);
        const Vec3 point = edge.point(std::clamp(edge.nearest(plan(start)), inset, edge.length - inset));
        const double most = reach * grid_units_per_metre;
        if (apart(point, start) > most || std::abs(point.y - start.y) > most + grid_.agent_height) continue;
        for (const Vec2 heading : {edge.left(), -edge.left()}) {
            if (const std::optional<Feature> feature = feature_at(point, heading)) features.push_back(*feature);
        }
    }
    return features;
}

Feature LocalGround::feature_seen_from(const Vec3& from, const Vec3& point) {
    const Vec2 heading = apart(from, point) > 0 ? glm::normalize(plan(point - from)) : Vec2{1, 0};
    const GridPoint origin = survey_.faces.origin();
    return feature_at(point, heading)
        .value_or(Feature{Feature::Kind::drop, (point + Vec3{origin.x, 0, origin.z}) * grid_unit});
}

std::optional<Feature> LocalGround::feature_at(const Vec3& point, Vec2 heading) {
    const double tolerance = same_ground_height(grid_);
    const GroundLine line{plan(point) - heading * edge_precision, heading, 2 * edge_precision, point.y};
    section_.take(survey_.faces, line, {0, 0, -tolerance, tolerance}, TileFaces::Among::not_vertical);
    const FaceCut* ground = nullptr;
    for (const FaceCut& cut : section_.cut(0, 0)) {
        if (cut.stretch.from > 0 || std::abs(cut.height) > tolerance || !survey_.faces[cut.face].faces_up()) continue;
        if (ground == nullptr || cut.height > ground->height) ground = &cut;
    }
    if (ground == nullptr || !survey_.is_ground(ground->face, line.start)) return std::nullopt;
    const TileFace& face = survey_.faces[ground->face];
    const double height = std::clamp<double>(face.plane_at(plan(point)), face.box.low.y, face.box.high.y);
    const Vec2 place = plan(point) + survey_.faces.origin().units();
    return what_is_beyond({Feature::Kind::drop, Vec3{place.x, height, place.y} * grid_unit, 0, faces_[face.source]},
                          {line.start, heading, line.length, height});
}

Feature LocalGround::what_is_beyond(Feature ground, GroundLine line) {
    const auto made_by = [&](Feature::Kind kind, std::uint32_t face, double height) {
        const LevelFace& source = faces_[survey_.faces[face].source];
        return Feature{kind, ground.at, kind == Feature::Kind::slope ? source.slope_degrees() : height * grid_unit,
                       source};
    };
    const double step = grid_.step_height;
    section_.take(survey_.faces, line,
                  {-edge_precision, edge_precision, -step, grid_.agent_height + 2 * edge_precision},
                  TileFaces::Among::all);
    // The lowest face that is in the body's way, the lowest that rises at all, and any that the ground runs into.
    std::pair<double, std::uint32_t> blocking{infinity, no_index};
    std::pair<double, std::uint32_t> rising{infinity, no_index};
    std::uint32_t steep = no_index;
    for (std::size_t i = 0; i < section_.size(); ++i) {
        const std::optional<Stretch> heights = section_.heights(i, edge_precision);
        const std::uint32_t index = section_.face(i);
        const TileFace& face = survey_.faces[index];
        if (!heights || heights->to < -step) continue;
        if (face.is_marked && heights->to > face.covers_from(grid_) && heights->to <= step)
            return made_by(Feature::Kind::mark, index, 0);
        if (heights->to > step) blocking = std::min(blocking, {heights->from, index});
        if (heights->to > 3 * edge_precision) rising = std::min(rising, {heights->from, index});
        const bool is_slope = face.facing == Facing::steep && faces_[face.source].normal.y > wall_normal_y;
        if (is_slope && heights->from <= step && !survey_.is_ground(index, line.place(line.length))) steep = index;
    }
    if (blocking.first <= step) return made_by(Feature::Kind::wall, blocking.second, top_of_stack(line));
    if (steep != no_index) return made_by(Feature::Kind::slope, steep, 0);
    if (blocking.first <= grid_.agent_height + 2 * edge_precision)
        return made_by(Feature::Kind::ceiling, blocking.second, blocking.first);
    if (rising.first <= step) return made_by(Feature::Kind::wall, rising.second, top_of_stack(line));

    line.length = grid_.least_tread + 2 * edge_precision;
    section_.take(survey_.faces, line, {0, 0, -infinity, 0}, TileFaces::Among::not_vertical);
    for (const FaceCut& cut : section_.cut(0, 0)) {
        if (cut.stretch.to < line.length || !survey_.faces[cut.face].faces_up()) continue;
        const double depth = -cut.height_at(std::max(edge_precision, cut.stretch.from)) * grid_unit;
        if (depth > 0 && (ground.value == 0 || depth < ground.value)) ground.value = depth;
    }
    return ground;
}

/// Of the faces that stand one on another from the ground up, with no tread between.
double LocalGround::top_of_stack(const GroundLine& line) {
    section_.take(survey_.faces, {line.start, line.direction, grid_.least_tread + edge_precision, line.height},
                  {-edge_precision, edge_precision, 0, infinity}, TileFaces::Among::all);
    std::vector<Stretch> spans;
    for (std::size_t i = 0; i < section_.size(); ++i) {
        if (const std::optional<Stretch> heights = section_.heights(i, edge_precision)) spans.push_back(*heights);
    }
    std::ranges::sort(spans, {}, &Stretch::from);
    double top = 0;
    for (const Stretch span : spans) {
        if (span.from <= std::max<double>(top + BakeGrid::height_allowance, grid_.step_height))
            top = std::max(top, span.to);
    }
    return top;
}

}  // namespace navscope
