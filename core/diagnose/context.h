#pragma once

#include <cstddef>
#include <memory>
#include <optional>

#include "core/backend/backend.h"
#include "core/bake/bake.h"
#include "core/diagnose/cause.h"
#include "core/diagnose/fix.h"
#include "core/diagnose/measure/level_faces.h"

namespace navscope {

/// A project as it is baked for one agent type: all that an explanation looks at. Safe to read from any number of
/// threads.
struct DiagnosisContext {
    /// `result` is what `asked` gave, and `asked` follows from the project. Indexes the level's triangles unless
    /// `picker` has done so.
    DiagnosisContext(Project document, std::size_t type, BakeRequest asked, Baked result, const AreaCosts& areas,
                     std::shared_ptr<const ScenePicker> picker = nullptr);

    [[nodiscard]] const AgentType& agent() const { return request.agent; }
    [[nodiscard]] const Backend& backend() const { return backend_for(request); }
    [[nodiscard]] double cell_size() const { return cell_size_for(request.agent, request.settings); }
    /// A finished mesh has no level behind it to measure.
    [[nodiscard]] bool has_scene() const { return backend().bakes_level(); }

    [[nodiscard]] Culprit culprit(PartId part) const;
    [[nodiscard]] Culprit culprit(ItemId item) const;
    /// The edit that lifts the mark from a part that is not walkable.
    [[nodiscard]] Change unmarking(PartId part) const;
    /// The polygon of `on` that lies at this place, as near to it in height as a mesh follows the ground.
    [[nodiscard]] std::optional<MeshPoint> polygon_at(const NavMesh& on, const Vec3& point) const;

    Project project;
    std::size_t agent_type;
    BakeRequest request;
    Baked baked;
    /// The baked mesh less the holes of the obstacles, where they stand before anything moves.
    std::shared_ptr<const NavMesh> mesh;
    AreaCosts costs;
    LevelFaces faces;
};

/// The trial: the context as it would be with the fix, built by the backend under test.
[[nodiscard]] Result<DiagnosisContext> with_fix(const DiagnosisContext& context, const Fix& fix, Executor& executor,
                                                Progress* progress);

}  // namespace navscope
