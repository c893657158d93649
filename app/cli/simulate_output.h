#pragma once

#include <filesystem>
#include <fstream>
#include <optional>

#include "core/base/result.h"
#include "core/crowd/crowd.h"
#include "core/project/project.h"

namespace navscope {

/// What a simulation found that its crowd does not hold.
struct SimulationFacts {
    TickTimes total;
    TickTimes worst;
    /// Absent unless a saved run was replayed to its end.
    std::optional<bool> same_as_saved;

    void add(const TickTimes& tick);
};

/// Written a tick at a time, so that a long run takes no memory. Until it is opened it does nothing.
class TrajectoryFile {
public:
    [[nodiscard]] Result<void> open(const std::filesystem::path& file);
    [[nodiscard]] Result<void> add_tick(const Crowd& crowd);
    [[nodiscard]] Result<void> close();

private:
    [[nodiscard]] Result<void> outcome() const;

    std::filesystem::path file_;
    std::ofstream stream_;
};

/// `project` gives the actors their names.
void print_simulation(const Crowd& crowd, const Project& project, const SimulationFacts& facts, bool as_json);

}  // namespace navscope
