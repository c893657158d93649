#include "core/diagnose/engine/cell_trials.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>

#include "core/mesh/locate.h"
#include "core/project/derive.h"
#include "core/project/edits.h"

namespace navscope {
namespace {

/// The shifts are a lattice, so along each axis every 24th part of a cell is tried once.
constexpr int grid_shifts = 24;
constexpr std::array<int, 3> shift_strides{7, 1, 11};
constexpr double most_cells_in_a_way = 4e5;
/// No fix makes the engine bake more cells than this, unless it did already. Recast takes about a minute for them.
constexpr double most_cells_in_engine_fix = 5e7;
constexpr double finest_cell_size = 0.015;

/// The limits of an agent that a fix may change.
constexpr std::array agent_limits{&AgentType::radius, &AgentType::height, &AgentType::step_height,
                                  &AgentType::max_slope_degrees};

/// The triangles around one way.
class WayBake {
public:
    WayBake(const DiagnosisContext& context, const LevelFaces& level, const TrialWay& way)
        : from_(way.front()), to_(way.back()) {
        const AgentType& agent = context.agent();
        const double room = 2 * agent.radius + 4 * context.cell_size();
        for (const Vec3& point : way) box_.include(point);
        box_ = {box_.min - Vec3{room, agent.height, room}, box_.max + Vec3{room, 2 * agent.height, room}};
        faces_ = level.within({box_.min - 1.0, box_.max + 1.0});
    }

    [[nodiscard]] bool passes(const AgentType& agent, BakeSettings settings, int shift) const {
        const EffectiveSettings cells = effective_settings(agent, settings);
        const Vec3 cell{cells.cell_size, cells.cell_height, cells.cell_size};
        const Vec3 size = box_.size() + 2.0 * cell;
        if (size.x * size.z > most_cells_in_a_way * cell.x * cell.z) return false;
        // The triangles move and the cells stay. With no shift the ground is just above a cell's bottom, which is the
        // worst case and also the usual one, as a level's lowest floor is where its cells start.
        Vec3 offset = glm::ceil((from_ - box_.min) / cell) * cell - from_;
        for (int axis = 0; axis < 3; ++axis)
            offset[axis] += (shift * shift_strides[axis] % grid_shifts + 0.02) / grid_shifts * cell[axis];
        settings.bounds = Box{Vec3{0}, size};
        settings.min_region_area = 0;
        settings.tile_size = std::clamp(static_cast<int>(std::max(size.x, size.z) / cell.x) + 1, 8, 1024);
        AgentType walker = agent;
        walker.drop_height = walker.jump_distance = 0;
        SerialExecutor executor;
        const Result<Baked> baked =
            build_mesh({.scenes = {moved_by(offset)}, .agent = walker, .settings = settings}, executor);
        if (!baked) return false;

        const NavMesh& mesh = *baked->mesh;
        const auto island_at = [&](const Vec3& point) {
            const std::optional<MeshPoint> nearest = nearest_point(mesh, point + offset, agent.height / 2 + 3 * cell.x);
            const double reach =
                std::min(3 * cell.x + agent.radius / 2, glm::distance(plan(from_), plan(to_)) / 3) + 1e-3;
            return nearest && glm::distance(plan(nearest->point), plan(point + offset)) <= reach
                       ? mesh.island(nearest->polygon)
                       : no_index;
        };
        return island_at(from_) != no_index && island_at(from_) == island_at(to_);
    }

private:
    [[nodiscard]] MarkedScene moved_by(const Vec3& offset) const {
        Scene scene{.parts = {{}, {}}};
        for (const LevelFace& face : faces_) {
            const std::uint32_t first = count_of(scene.vertices);
            for (const Vec3& corner : face.corners) scene.vertices.push_back(corner + offset);
            scene.triangles.push_back({{first, first + 1, first + 2}, face.is_not_walkable ? 1U : 0U, first / 3});
        }
        return {std::make_shared<const Scene>(std::move(scene)), {{}, {Role::not_walkable}}};
    }

    Vec3 from_;
    Vec3 to_;
    Box box_;
    std::vector<LevelFace> faces_;
};

class MarginSearch {
public:
    MarginSearch(const DiagnosisContext& context, const Fix& fix, std::span<const TrialWay> ways,
                 const Progress* progress)
        : context_(context), progress_(progress) {
        Project project = context.project;
        set_bake_of(project, context.agent_type, context.bake_settings());
        apply_fix(fix, project, context.agent_type);
        given_ = bake_of(project, context.agent_type);
        needed_ = project.agent_types[context.agent_type].agent;
        // The fix may lift a mark.
        const LevelFaces level(bake_request(project, context.agent_type, context.request.scenes.front().scene).scenes,
                               context.faces.first_picker());
        for (const TrialWay& way : ways) bakes_.emplace_back(context, level, way);
    }

    /// Changes the agent and the settings to those that pass.
    bool find(double largest_cell, AgentType& agent, BakeSettings& settings) {
        agent = needed_;
        for (const auto limit : agent_limits) {
            if (needed_.*limit != context_.agent().*limit) agent.*limit = most_modest_change(context_.agent()).*limit;
        }
        for (const double cell_size : cell_sizes()) {
            if (cell_size > largest_cell) continue;
            settings = given_;
            // An automatic cell size would follow the radius.
            if (cell_size != context_.cell_size() || agent.radius != context_.agent().radius)
                settings.cell_size = cell_size;
            if (!find_cell_height(agent, settings)) continue;
            for (const auto limit : agent_limits) take_back(limit, agent, settings);
            return true;
        }
        return false;
    }

private:
    /// The present size, and then sizes that divide the radius, so that rounding it up to whole cells loses little.
    [[nodiscard]] std::vector<double> cell_sizes() const {
        const double present = effective_settings(context_.agent(), given_).cell_size;
        const double radius = context_.agent().radius > 0 ? context_.agent().radius : context_.agent().height / 4;
        const double ground = std::max(context_.baked.totals.with_headroom, context_.baked.mesh->area());
        const double finest =
            std::max(finest_cell_size * std::min(2 * radius, 1.0), std::sqrt(ground / most_cells_in_engine_fix));
        std::vector<double> sizes{present};
        for (const double parts : {2, 3, 4, 5, 6, 8, 10, 13, 17, 20, 25, 32}) {
            const double size = std::ceil(radius / parts * 1000 - 1e-6) / 1000;
            if (size < 0.95 * sizes.back() && size >= finest) sizes.push_back(size);
        }
        return sizes;
    }

    bool find_cell_height(const AgentType& agent, BakeSettings& settings) {
        if (passes(agent, settings)) return true;
        if (!has_own_cell_height(settings)) return false;
        const double present = effective_settings(agent, settings).cell_height;
        Box level;
        for (const MarkedScene& marked : context_.request.scenes) level.include(marked.scene->bounds());
        std::vector<double> heights;
        for (const double height : {0.5, 0.2, 0.1, 0.05, 0.025, 0.02, 0.01, 0.005}) {
            // Recast has 13 bits for a height.
            if (height < 0.95 * present && height >= agent.height / 250 &&
                settings.bounds.value_or(level).size().y < 8000 * height)
                heights.push_back(height);
        }
        // The finest tells whether any will do.
        if (heights.empty()) return false;
        settings.cell_height = heights.back();
        if (!passes(agent, settings)) return false;
        settings.cell_height = *std::find_if(heights.begin(), heights.end() - 1, [&](double height) {
            settings.cell_height = height;
            return passes(agent, settings);
        });
        return true;
    }

    /// Moves a limit back towards the agent's own, as far as it still passes.
    void take_back(double AgentType::* limit, AgentType& agent, const BakeSettings& settings) {
        const double per_unit = agent.*limit >= 10 ? 1 : agent.*limit >= 0.1 ? 100 : 1000;
        double failing = context_.agent().*limit;
        for (int halving = 0; halving < 6 && std::abs(failing - agent.*limit) * per_unit > 1.5; ++halving) {
            AgentType between = agent;
            between.*limit = std::round((agent.*limit + failing) / 2 * per_unit) / per_unit;
            // The body must really fit, whatever the engine's rounding lets through.
            const bool fits = (between.*limit - needed_.*limit) * (needed_.*limit - context_.agent().*limit) >= 0;
            (fits && passes(between, settings) ? agent.*limit : failing) = between.*limit;
        }
    }

    bool passes(const AgentType& agent, const BakeSettings& settings) {
        for (int tried = 0; tried < grid_shifts; ++tried) {
            // The shift that failed last is the likeliest to fail again.
            const int shift = (hardest_shift_ + 5 * tried) % grid_shifts;
            if (!is_cancelled(progress_) &&
                std::ranges::all_of(bakes_, [&](const WayBake& bake) { return bake.passes(agent, settings, shift); }))
                continue;
            hardest_shift_ = shift;
            return false;
        }
        return true;
    }

    const DiagnosisContext& context_;
    const Progress* progress_;
    BakeSettings given_;
    AgentType needed_;
    std::vector<WayBake> bakes_;
    int hardest_shift_ = 0;
};

}  // namespace

std::optional<Fix> with_margin(const DiagnosisContext& context, Fix fix, std::span<const TrialWay> ways,
                               const Progress* progress, double largest_cell) {
    if (ways.empty()) return fix;
    AgentType agent;
    BakeSettings settings;
    if (!MarginSearch(context, fix, ways, progress).find(largest_cell, agent, settings)) return std::nullopt;
    for (const auto limit : agent_limits) {
        if (agent.*limit != context.agent().*limit) fix.add(ChangeSetting{limit, agent.*limit});
    }
    const BakeSettings before = context.bake_settings();
    for (const auto cell : {&BakeSettings::cell_size, &BakeSettings::cell_height}) {
        const double value = value_of(cell, agent, settings);
        if (settings.*cell && value != value_of(cell, agent, before)) fix.add(ChangeSetting{cell, value});
    }
    return fix;
}

bool has_own_cell_height(const BakeSettings& settings) {
    return settings.cell_height || !info_of(&BakeSettings::cell_height).engines.in(settings.engine).empty();
}

bool holds_for(const DiagnosisContext& context, const AgentType& agent, const TrialWay& way) {
    BakeSettings settings = context.bake_settings();
    settings.cell_size = context.cell_size();
    const WayBake bake(context, context.faces, way);
    for (int shift = 0; shift < grid_shifts; ++shift) {
        if (!bake.passes(agent, settings, shift)) return false;
    }
    return true;
}

}  // namespace navscope
