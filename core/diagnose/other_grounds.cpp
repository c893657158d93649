#include "core/diagnose/other_grounds.h"

#include <algorithm>
#include <mutex>

#include <fmt/format.h>

#include "core/backend/backend.h"
#include "core/project/derive.h"

namespace navscope {

struct OtherGrounds::OfType {
    [[nodiscard]] bool is_like(const OfType& other) const { return request == other.request && costs == other.costs; }

    std::string name;
    BakeRequest request;
    AreaCosts costs;
    std::mutex mutex;
    std::shared_ptr<const NavMesh> mesh;
};

OtherGrounds::OtherGrounds(const Project& project, std::size_t type_in_use, const std::shared_ptr<const Scene>& level,
                           const GameMeshes& game_meshes, const OtherGrounds* earlier, BlockSceneCache* blocks) {
    for (std::size_t number = 0; number < project.agent_types.size(); ++number) {
        if (number == type_in_use) continue;
        const auto type = std::make_shared<OfType>();
        type->name = project.agent_types[number].name;
        type->request = bake_request(project, number, level, blocks);
        type->costs = area_costs(project, number).value_or(AreaCosts());
        use_game_mesh(game_meshes, project, number, type->request);
        const std::shared_ptr<OfType> kept = earlier != nullptr ? earlier->find(type->name) : nullptr;
        types_.push_back(kept && kept->is_like(*type) ? kept : type);
    }
}

std::shared_ptr<OtherGrounds::OfType> OtherGrounds::find(const std::string& name) const {
    const auto found = std::ranges::find(types_, name, &OfType::name);
    return found != types_.end() ? *found : nullptr;
}

Result<Grounds> OtherGrounds::after(const Ground& first, const std::set<std::string>& names, Executor& executor,
                                    Progress* progress) const {
    Grounds grounds{first};
    for (const std::shared_ptr<OfType>& type : types_) {
        if (!names.contains(type->name)) continue;
        const std::scoped_lock lock(type->mutex);
        if (!type->mesh) {
            const Result<Baked> baked = build_mesh(type->request, executor, progress);
            if (!baked) return fail(fmt::format(R"(for the agent type "{}": {})", type->name, baked.error().message));
            type->mesh = baked->mesh;
        }
        grounds.push_back({type->mesh, type->request.agent, type->costs, first.snap, type->name});
    }
    return grounds;
}

bool OtherGrounds::agrees_with(const OtherGrounds& other, const std::set<std::string>& names) const {
    return std::ranges::all_of(names, [&](const std::string& name) {
        const std::shared_ptr<OfType> ours = find(name);
        const std::shared_ptr<OfType> theirs = other.find(name);
        return ours == theirs || (ours && theirs && ours->is_like(*theirs));
    });
}

}  // namespace navscope
