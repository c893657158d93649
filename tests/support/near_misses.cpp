#include "tests/support/near_misses.h"

#include <cmath>

#include <glm/trigonometric.hpp>

#include "core/diagnose/explain/explain_route.h"
#include "tests/support/contexts.h"

namespace navscope {
namespace {

double rise_of(const NearMiss& miss) {
    if (miss.kind == Reason::slope) return 2 * std::tan(glm::radians(miss.size));
    return miss.kind == Reason::step ? miss.size : 0;
}

bool passes_when_moved(NearMiss miss, const Project& project, Random& random) {
    const auto shift = [&] { return Vec3{random.between(0, 1), random.between(0, 1), random.between(0, 1)}; };
    miss.placement.offset += shift();
    const DiagnosisContext context = context_of(project, miss.scene(shift()));
    return context.backend().make_search()->find(*context.mesh, {miss.start(), miss.goal()})->status ==
           PathStatus::complete;
}

}  // namespace

Scene NearMiss::scene(const Vec3& shift) const {
    LevelBuilder level(placement);
    const double rise = rise_of(*this);
    if (rise == 0) {
        level.floor({0, 0}, {12, 6});
    } else {
        level.floor({0, 0}, {5, 6}).floor({7, 0}, {12, 6}, rise);
    }
    named(level, "Gate");
    if (kind == Reason::narrow) level.box({5.9, 0, 0}, {6.1, 3, 3 - size / 2}).box({5.9, 0, 3 + size / 2}, {6.1, 3, 6});
    if (kind == Reason::headroom) level.box({5.5, size, -1}, {6.5, 4, 7});
    if (kind == Reason::step) level.box({5, -1, 0}, {7, size, 6});
    if (kind == Reason::slope) level.ramp({5, 0}, {7, 6}, 0, rise);
    if (shift == Vec3{0}) return level.scene;
    const Vec3 corner = level.scene.bounds().min - shift;
    level.placement = {};
    return level.face({corner, corner + Vec3{0, 0, 0.01}, corner + Vec3{0.01, 0, 0}}).scene;
}

Vec3 NearMiss::start() const {
    return placement.to_world({2, 0, 3});
}

Vec3 NearMiss::goal() const {
    return placement.to_world({10, rise_of(*this), 3});
}

NearMiss random_near_miss(Reason kind, Random& random) {
    const AgentType agent;
    const double limit = kind == Reason::narrow     ? 2.2 * agent.radius
                         : kind == Reason::headroom ? agent.height
                         : kind == Reason::step     ? agent.step_height
                                                    : agent.max_slope_degrees;
    const double size = limit * (kind == Reason::headroom ? random.between(0.85, 1.1) : random.between(0.8, 1.2));
    const double yaw = random.below(2) == 0 ? 0 : random.between(0, 360);
    return {kind, size, {yaw, {random.between(-50, 50), random.between(-5, 5), random.between(-50, 50)}}};
}

void FixTally::add(const NearMiss& miss, Engine engine, Random& random) {
    const Project project{.bake = {.engine = engine}};
    SerialExecutor executor;
    const RouteAnswer answer =
        explain_route(context_of(project, miss.scene()), {miss.start(), miss.goal()}, executor).value();
    if (answer.detour) return;
    ++blocked;
    for (const Remedy& remedy : answer.remedies) {
        if (remedy.fix.has<AddLink>()) continue;
        Project fixed = project;
        apply_fix(remedy.fix, fixed, 0);
        NearMiss edited = miss;
        const auto* edit = std::get_if<EditLevel>(&remedy.fix.changes.front());
        if (edit != nullptr) edited.size = edit->safe_size;
        ++(edit != nullptr ? with_edit : with_settings);
        for (int move = 0; move < 3; ++move) {
            ++(edit != nullptr ? edits_tried : settings_tried);
            if (passes_when_moved(edited, fixed, random)) ++(edit != nullptr ? edits_held : settings_held);
        }
    }
}

}  // namespace navscope
