// navscope's navigation library for games. Link the CMake target navscope::navscope.
//
// Lengths are in metres, with Y up, right-handed. Text and paths are UTF-8. The library starts no threads. Its calls
// throw only std::bad_alloc, and whatever your own ParallelFor throws. The same calls give the same bits with any
// number of threads. Later releases add fields only at the ends of structs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace navscope::api {

namespace detail {
struct MeshData;
}  // namespace detail

struct Point {
    double x = 0;
    double y = 0;
    double z = 0;
};

/// A value, or why there is none. Taking a value that is not there throws std::bad_optional_access.
template <class Value>
struct Result {
    std::optional<Value> value;
    /// A sentence that names the cause and the remedy.
    std::string error;

    explicit operator bool() const { return value.has_value(); }
    const Value& operator*() const { return value.value(); }
    const Value* operator->() const { return &value.value(); }
};

/// Your job system: it calls `job(0)` to `job(count - 1)` on any threads, and returns when all have ended. When empty,
/// all work is done on the calling thread.
using ParallelFor = std::function<void(std::size_t count, const std::function<void(std::size_t)>& job)>;

struct Triangles {
    std::vector<Point> vertices;
    /// Three to a triangle, counter-clockwise seen from its front.
    std::vector<std::uint32_t> indexes;
    /// Empty, or one for each triangle: 0 for plain ground, and n for `BakeSettings::areas[n - 1]`.
    std::vector<std::uint8_t> areas{};
};

/// A kind of ground, such as mud or road. A bake may have 63.
struct Area {
    std::string name;
    /// Multiplies length.
    double cost = 1;
};

/// Gives an area to the mesh inside an upright prism. A later volume overrides an earlier one.
struct Volume {
    /// The name of one of the bake's areas.
    std::string area;
    /// Three or more, in either direction. Their y is not used.
    std::vector<Point> outline;
    double y_min = 0;
    double y_max = 0;
};

/// A way that is not over the ground, such as a ladder. Each end must be within 1 m of the mesh.
struct Link {
    Point from;
    Point to;
    bool two_way = true;
    double width = 0;
    /// Multiplies its length.
    double cost = 1;
};

struct BakeSettings {
    double agent_radius = 0.5;
    double agent_height = 2;
    double max_slope_degrees = 45;
    double step_height = 0.4;
    /// Links are generated for drops up to this high and gaps up to this wide.
    double drop_height = 0;
    double jump_distance = 0;
    /// 0 means a third of the radius.
    double cell_size = 0;
    /// In cells.
    int tile_size = 64;
    /// Smaller islands are left out. In square metres.
    double min_region_area = 2;
    std::vector<Area> areas{};
    std::vector<Volume> volumes{};
    std::vector<Link> links{};
};

/// An upright box, or an upright cylinder as wide as `size.x`. Give its real size, from 0.001 to 1,000 m: the agent's
/// radius is added.
struct Obstacle {
    Point centre;
    Point size{1, 1, 1};
    double yaw_degrees = 0;
    bool cylinder = false;
};

/// The square of ground whose lowest X and Z are these times `Mesh::tile_width()`, with all its storeys.
struct Tile {
    std::int32_t x = 0;
    std::int32_t z = 0;
};

/// A point on the border of the mesh, which is an agent's radius from the level's wall or ledge.
struct Wall {
    Point point;
    /// Level, of length 1, and pointing into the mesh.
    Point normal;
};

struct Ray {
    /// On the ground.
    Point end;
    /// What stopped it, if it did not get all the way.
    std::optional<Wall> wall;
};

struct Polygon {
    /// Convex, and counter-clockwise seen from above.
    std::vector<Point> corners;
    /// For the edge from each corner to the next: the place of the polygon across it in the same list, or -1 for a
    /// wall.
    std::vector<std::int32_t> neighbours;
    /// Empty for plain ground.
    std::string area;
};

/// An immutable snapshot. It is cheap to copy and safe to use from any number of threads. A change gives a new mesh
/// that shares the unchanged tiles, and whoever holds the old one goes on with it.
class Mesh {
public:
    /// With no ground.
    Mesh();

    /// An empty mesh is no error.
    [[nodiscard]] static Result<Mesh> bake(const Triangles& level, const BakeSettings& settings = {},
                                           const ParallelFor& parallel = {});
    /// Whatever the navscope program opens. A finished mesh is taken as it is; a level or a project is baked for its
    /// first agent type. A project's obstacles, agents and excluded areas are left to the caller.
    [[nodiscard]] static Result<Mesh> load(const std::string& file, const ParallelFor& parallel = {});
    /// The bytes of a .navmesh file, such as from your game's archive.
    [[nodiscard]] static Result<Mesh> from_bytes(const void* bytes, std::size_t size);
    /// In the format that the extension names. The value lists what the format could not hold.
    [[nodiscard]] Result<std::vector<std::string>> save(const std::string& file) const;

    /// With these as its only holes. An empty list gives back the whole mesh.
    [[nodiscard]] Result<Mesh> carved(const std::vector<Obstacle>& obstacles) const;

    /// The same mesh with an index that makes `PathOptions::exact` several times as fast as an inexact path. It takes
    /// less time than a bake, so call it on a loading thread. A mesh that is made from it by a change has no index.
    [[nodiscard]] Result<Mesh> prepared() const;

    /// Those that have ground. A mesh from another tool is one tile, of width 0.
    [[nodiscard]] std::vector<Tile> tiles() const;
    [[nodiscard]] double tile_width() const;
    /// With these tiles as `source` has them, and its links that start in them. Both meshes must have the same agent
    /// and tile width, unless this one has no tiles. The holes stay this mesh's own.
    [[nodiscard]] Result<Mesh> with_tiles(const Mesh& source, const std::vector<Tile>& tiles) const;
    [[nodiscard]] Mesh without_tiles(const std::vector<Tile>& tiles) const;

    /// The nearest point of the mesh within `reach` that is not behind a wall, a floor or a carved obstacle.
    [[nodiscard]] std::optional<Point> nearest_point(const Point& point, double reach = 1) const;

    // These three start from the nearest mesh within 1 m of `from`, and give nothing when there is none. They follow
    // the ground and take no links. Their distances are seen from above.
    /// Walks a straight line towards `to`.
    [[nodiscard]] std::optional<Ray> raycast(const Point& from, const Point& to) const;
    /// Nothing, too, when no wall is within `radius`.
    [[nodiscard]] std::optional<Wall> nearest_wall(const Point& from, double radius) const;
    /// Evenly over the ground that can be reached within `radius`, which may be infinity. A seed fixes the result.
    [[nodiscard]] std::optional<Point> random_point(const Point& from, double radius, std::uint64_t seed) const;

    [[nodiscard]] std::vector<Polygon> polygons() const;
    /// In square metres, seen from above.
    [[nodiscard]] double area() const;
    /// Equal for equal meshes, however they came about. The navscope program prints the same.
    [[nodiscard]] std::uint64_t hash() const;

private:
    friend detail::MeshData;
    explicit Mesh(std::shared_ptr<const detail::MeshData> data);

    std::shared_ptr<const detail::MeshData> data_;
};

struct PathOptions {
    /// How far an end may be from the mesh.
    double snap = 1;
    /// Finds the exact shortest path, which takes longer unless the mesh is prepared.
    bool exact = false;
    /// By the area's name, in place of the mesh's own costs. A cost multiplies length; infinity closes the area.
    std::map<std::string, double> area_costs;
    /// The search gives up, with an invalid path, once the path is known to be longer. Area costs count as length.
    std::optional<double> max_distance{};
};

struct Path {
    enum class Status : std::uint8_t {
        complete,
        /// The goal is cut off. The path ends at the nearest point that can be reached.
        partial,
        /// An end is too far from the mesh, an argument is out of range, or `max_distance` is exceeded. There are no
        /// corners.
        invalid,
    };

    Status status = Status::invalid;
    /// Why it is not complete, as a sentence.
    std::string reason;
    /// With both ends.
    std::vector<Point> corners;
    /// The corners from which the next is reached by a link, and not over the ground.
    std::vector<std::size_t> link_corners;
    /// From corner to corner.
    double length = 0;
};

/// Keeps its memory from one search to the next. Use one for each thread; it serves any mesh.
class PathFinder {
public:
    PathFinder();
    PathFinder(PathFinder&&) noexcept;
    PathFinder& operator=(PathFinder&&) noexcept;
    ~PathFinder();

    [[nodiscard]] Path find(const Mesh& mesh, const Point& from, const Point& to, const PathOptions& options = {});

private:
    struct Work;
    std::unique_ptr<Work> work_;
};

struct AgentSettings {
    /// In metres a second, up to 100, and metres a second squared.
    double speed = 3.5;
    double acceleration = 8;
    /// From 0 to 99. A lower number goes first.
    int priority = 50;
    /// From `Crowd::add_agent_type`. 0 is the type of the crowd's first mesh.
    std::uint32_t agent_type = 0;
    /// As in `PathOptions`. A crowd may have 64 different sets, and keeps carved tiles for each.
    std::map<std::string, double> area_costs{};
};

struct Agent {
    enum class State : std::uint8_t { standing, moving, arrived, no_path, stuck };

    Point position;
    /// Level: its y is 0.
    Point velocity;
    State state = State::standing;
};

/// Agents that find their own paths and avoid each other. Use it from one thread at a time. A call that returns false
/// had an unknown id or a number out of range, and changed nothing.
class Crowd {
public:
    /// Never reused within a crowd.
    using Id = std::uint32_t;
    static constexpr double seconds_per_step = 1.0 / 30;

    explicit Crowd(const Mesh& mesh);
    Crowd(Crowd&&) noexcept;
    Crowd& operator=(Crowd&&) noexcept;
    ~Crowd();

    /// Goes on over another mesh, such as the same with tiles added or removed. Agents keep their motion, and their
    /// paths where the tiles are shared. One whose ground is gone waits in place, as `no_path`, for it to return.
    /// False when the mesh is for another agent or tile width, unless the crowd has never had ground.
    bool set_mesh(const Mesh& mesh);
    /// Lets agents of another size walk on a mesh that was baked for them, and returns their `agent_type`. Agents of
    /// all types avoid each other and take turns in narrow passages.
    std::uint32_t add_agent_type(const Mesh& mesh);
    bool set_mesh(const Mesh& mesh, std::uint32_t agent_type);

    /// It stands until it has a target. Nothing when a number is out of range, or the crowd has 100,000 agents.
    std::optional<Id> add_agent(const Point& position, const AgentSettings& settings = {});
    /// Without a target it stops.
    bool set_target(Id agent, const std::optional<Point>& target);
    /// Carves a hole on the next step, and agents whose way it is in find another.
    std::optional<Id> add_obstacle(const Obstacle& obstacle);
    bool move_obstacle(Id id, const Obstacle& obstacle);
    /// An agent or an obstacle.
    bool remove(Id id);

    void step(const ParallelFor& parallel = {});
    /// For a frame of any length up to 10 s. It takes the steps that are due, and `agent` then gives positions between
    /// the last two, so motion is smooth and does not depend on the frame rate.
    bool advance(double seconds, const ParallelFor& parallel = {});

    [[nodiscard]] std::optional<Agent> agent(Id id) const;
    /// What it is doing in words, such as "blocked by agents 12 and 14".
    [[nodiscard]] std::string describe(Id agent) const;

private:
    struct Work;
    std::unique_ptr<Work> work_;
};

}  // namespace navscope::api
