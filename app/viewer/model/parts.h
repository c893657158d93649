#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>

#include "core/project/project.h"

namespace navscope {
struct Frame;
struct Storey;
class NavMesh;
}  // namespace navscope

namespace navscope::viewer {

class Document;
struct Entity;
struct Level;
class LiveCrowd;
class LiveFindings;
class LiveMeshes;
class LivePath;
class LiveRecording;
class LiveRoutes;
class LiveStage;
class LiveWhy;

/// The document and the derived results, read-only. They are only declared here, so a file includes, and depends on,
/// just those that it uses.
struct Parts {
    const Document& document;
    /// Null until a file has opened.
    const std::shared_ptr<const Level>& level;
    const LiveMeshes& meshes;
    const LiveCrowd& crowd;
    const LiveRoutes& routes;
    const LivePath& path;
    const LiveStage& stage;
    const LiveWhy& why;
    const LiveFindings& findings;
    const LiveRecording& recording;

    [[nodiscard]] const Project& project() const;
    /// Of the agent type that is shown.
    [[nodiscard]] const AgentType& agent() const;
    [[nodiscard]] const Frame& frame() const;
    /// Of the mesh that is shown. Empty until there is one.
    [[nodiscard]] std::span<const Storey> storeys() const;
    /// Of an object, an item or a recorded agent.
    [[nodiscard]] std::string name_of(Entity entity) const;
    /// With the holes of the obstacles as they are now. Null until the first bake ends.
    [[nodiscard]] const std::shared_ptr<const NavMesh>& mesh() const;
};

}  // namespace navscope::viewer
