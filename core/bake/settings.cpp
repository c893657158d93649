#include "core/bake/settings.h"

#include <fmt/format.h>

#include "core/bake/engine_presets.h"
#include "core/bake/setting_table.h"

namespace navscope {

double cell_size_for(const AgentType& agent, const BakeSettings& settings) {
    return effective_settings(agent, settings).cell_size;
}

Result<void> check_settings(const AgentType& agent, const BakeSettings& settings) {
    for (const SettingInfo& info : setting_table()) {
        const double value = value_of(info.setting, agent, settings);
        if (!info.slider || !is_given(info.setting, agent, settings) || (value >= info.least && value <= info.most))
            continue;
        return fail(fmt::format("{} is {:g}, but must be from {:g} to {:g}{}", info.flag(), value, info.least,
                                info.most, info.unit.suffix));
    }
    const double cell_size = cell_size_for(agent, settings);
    if (agent.radius > most_cells_in_radius * cell_size) {
        return fail(fmt::format("cell-size is {:g}, but must be at least {:g} m for a radius of {:g} m", cell_size,
                                agent.radius / most_cells_in_radius, agent.radius));
    }
    if (settings.bounds) {
        const Vec3 size = settings.bounds->size();
        if (!(size.x > 0 && size.y >= 0 && size.z > 0)) {
            return fail(
                "bounds must give the minimum corner first and the maximum corner second, and must not be empty");
        }
    }
    return {};
}

}  // namespace navscope
