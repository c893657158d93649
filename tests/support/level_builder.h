#pragma once

#include <initializer_list>
#include <memory>
#include <span>

#include "core/bake/bake.h"
#include "core/base/random.h"
#include "core/search/path.h"

namespace navscope {

/// Where a level stands in the world. No answer may depend on it.
struct Placement {
    double yaw_degrees = 0;
    Vec3 offset{0};

    [[nodiscard]] Vec3 to_world(const Vec3& point) const;
    [[nodiscard]] Vec3 to_local(const Vec3& point) const;
};

/// At the origin, turned and kilometres away, and on the diagonal where every coordinate is negative.
[[nodiscard]] std::span<const Placement> placements();

/// Builds a scene from a few shapes, given in the level's own frame.
class LevelBuilder {
public:
    explicit LevelBuilder(Placement where = {}) : placement(where) { scene.parts.emplace_back(); }

    /// Counter-clockwise seen from the front.
    LevelBuilder& face(std::span<const Vec3> ring);
    LevelBuilder& face(std::initializer_list<Vec3> ring) { return face(std::span(ring.begin(), ring.size())); }
    LevelBuilder& floor(Vec2 low, Vec2 high, double y = 0) { return ramp(low, high, y, y); }
    /// Rises along x.
    LevelBuilder& ramp(Vec2 low, Vec2 high, double from_y, double to_y);
    /// Closed, and turned about its middle.
    LevelBuilder& box(const Vec3& low, const Vec3& high, double yaw_degrees = 0);
    /// Winds round `centre`, rising by `rise` in each turn.
    LevelBuilder& spiral(Vec2 centre, double inner_radius, double outer_radius, double rise, double turns);

    /// The faces that follow have this role and area.
    LevelBuilder& marked(Surface surface);
    /// A rectangle, from a metre below the level's origin to a metre above.
    LevelBuilder& volume(AreaId area, Vec2 low, Vec2 high);
    LevelBuilder& link(Link added);

    /// With a copy of the scene.
    [[nodiscard]] BakeRequest request(const AgentType& agent = {}, const BakeSettings& settings = {}) const;
    /// Throws when the bake fails or its mesh is not valid.
    [[nodiscard]] std::shared_ptr<const NavMesh> baked(const AgentType& agent = {},
                                                       const BakeSettings& settings = {}) const;

    /// Ends and corners are in the level's own frame.
    [[nodiscard]] Path path(const NavMesh& mesh, PathQuery query) const;

    Placement placement;
    Scene scene;
    std::vector<Surface> surfaces{Surface{}};
    std::vector<AreaVolume> volumes;
    std::vector<Link> links;
};

/// Throws, naming the first fault, unless the mesh is valid.
void require_valid(const NavMesh& mesh);

/// Within a millimetre of a polygon seen from above, and within the default height error of its height.
[[nodiscard]] bool is_on_mesh(const NavMesh& mesh, const Vec3& point);

/// Adds a marked object, a volume or a link somewhere on such a level as the next function gives.
void add_random_markup(LevelBuilder& level, Random& random);

/// A 20 m square of ground strewn with boxes, slabs, ramps, spirals and loose triangles.
[[nodiscard]] LevelBuilder cluttered_level(Random& random);

}  // namespace navscope
