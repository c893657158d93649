// navscope's explanations and checks, for an engine's editor. Link the CMake target navscope::diagnose, which also
// needs Recast. The conventions of navscope.h hold here too.
#pragma once

#include <navscope/navscope.h>

namespace navscope::api {

struct Finding {
    enum class Severity : std::uint8_t { note, warning, error };

    /// A stable name, as the navscope program prints it: a `reason` of explain, or a `kind` of check.
    std::string kind;
    Severity severity = Severity::note;
    /// Whole sentences.
    std::string message;
    std::optional<Point> at;
    /// The name of the object that causes it, if it has one.
    std::string object;
    /// Instructions, the best first.
    std::vector<std::string> fixes;
    /// From `check`: the agent type whose mesh it is about. Empty when it is about the level or the project.
    std::string agent_type;
};

/// A level with its mesh. It is cheap to copy and safe to use from any number of threads. Its answers try their fixes,
/// which takes a few bakes, so ask for them in the background.
class Level {
public:
    /// Whatever the navscope program opens, with the game's own mesh or the engine's bake if the file names one. An
    /// empty `agent_type` means the first.
    [[nodiscard]] static Result<Level> open(const std::string& file, const std::string& agent_type = {},
                                            const ParallelFor& parallel = {});
    [[nodiscard]] static Result<Level> bake(const Triangles& level, const BakeSettings& settings = {},
                                            const ParallelFor& parallel = {});

    /// Why the agent can or cannot stand at a point.
    [[nodiscard]] Result<Finding> explain(const Point& at, const ParallelFor& parallel = {}) const;
    /// What blocks a route, in order from its start; the first has the fixes. For an open route it is one finding, of
    /// the kind "connected", which says why the path is as long as it is.
    [[nodiscard]] Result<std::vector<Finding>> explain_route(const Point& from, const Point& to,
                                                             const ParallelFor& parallel = {}) const;
    /// For every agent type, the most important first.
    [[nodiscard]] Result<std::vector<Finding>> check(const ParallelFor& parallel = {}) const;

private:
    struct Data;
    std::shared_ptr<const Data> data_;

    Level() = default;
};

}  // namespace navscope::api
