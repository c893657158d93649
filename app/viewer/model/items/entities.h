#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/viewer/model/jobs/live_meshes.h"
#include "app/viewer/model/view/view_state.h"

// What the level's objects and the project's items have in common. A level must be open.

namespace navscope::viewer {

/// The items kind by kind, and then the objects.
[[nodiscard]] std::vector<Entity> all_entities(const Project& project, const Level& level);
[[nodiscard]] std::string name_of_entity(const Project& project, const Level& level, Entity entity);
[[nodiscard]] Box bounds_of_entity(const Project& project, const Level& level, Entity entity);

/// Shows these entities alone, or everything if that is what is shown already.
void isolate(const Project& project, const Level& level, const std::set<Entity>& entities, Visibility& visibility);

/// A role and an area, each absent where the entities differ in it or none has it.
struct Marking {
    std::optional<Role> role;
    std::optional<std::string> area;
    bool has_role = false;
    bool has_area = false;
};

[[nodiscard]] Marking marking_of(const Project& project, const LiveMeshes& meshes, const std::set<Entity>& entities);

/// The edit that gives the entities a role, an area or both, where they can have one. An object gets a rule of its own,
/// which is not for the agent types that have another rule for it than this one has.
[[nodiscard]] std::function<void(Project&)> marked(const std::shared_ptr<const Level>& level,
                                                   const std::set<Entity>& entities, std::size_t agent_type,
                                                   std::optional<Role> role, std::optional<std::string> area);

/// The objects that a rule's pattern fits.
[[nodiscard]] std::vector<Entity> objects_matching(const Level& level, const ObjectRule& rule);

/// How the mesh that is shown took the link. Null until there is a mesh that has it with its ends as they are.
[[nodiscard]] const PlacedLink* placement_of(const Project& project, const NavMesh* mesh, const NamedLink& link);

/// A sentence on a link that is not usable.
[[nodiscard]] std::string unusable_link_message(const PlacedLink& link);

}  // namespace navscope::viewer
