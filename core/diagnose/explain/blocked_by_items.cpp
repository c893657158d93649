#include "core/diagnose/explain/blocked_by_items.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/diagnose/blockages/markup_blockages.h"
#include "core/project/derive.h"
#include "core/project/edits.h"

namespace navscope {
namespace {

class ItemBlockages {
public:
    ItemBlockages(const DiagnosisContext& context, RouteTrials& trials, AnswerWriter& writer, Executor& executor,
                  Progress* progress)
        : context_(context), trials_(trials), writer_(writer), executor_(executor), progress_(progress) {}

    bool explain() {
        return explain_by_link_ends() || explain_by_closed_links() || explain_by_dead_links() || explain_by_holes();
    }

private:
    /// A link's end may be where it should be, with the mesh under it removed by the bake.
    bool explain_by_link_ends() {
        std::vector<Cause> causes = link_ends_without_mesh(context_);
        std::vector<Vec3> places;
        places.reserve(causes.size());
        for (const Cause& cause : causes) places.push_back(cause.at);
        const std::optional<TriedFix> tried =
            follow_suggestions(context_, places, Link::reach, executor_, progress_,
                               [&](const DiagnosisContext& trial) { return trials_.is_open(trial); });
        if (!tried) return false;
        std::erase_if(causes, [&](const Cause& cause) { return writer_.distance_to_path(cause.at) > 2 * Link::reach; });
        if (!writer_.add_in_order(causes)) return false;
        writer_.add_remedy(*tried);
        return true;
    }

    /// Links of the project that are switched off, or are for other agent types.
    bool explain_by_closed_links() {
        const NamedAgentType& type = context_.project.agent_types[context_.agent_type];
        Fix all;
        for (const NamedLink& item : context_.project.links) {
            if (!is_open_to(item, type)) all.changes.emplace_back(OpenLink{item.id});
        }
        if (all.changes.empty() || !trials_.opens(all)) return false;

        Blockages needed;
        for (const Change& change : all.changes) {
            const NamedLink& item = *find_item(context_.project.links, std::get<OpenLink>(change).link);
            if (std::max(writer_.distance_to_path(item.link.from), writer_.distance_to_path(item.link.to)) >
                2 * Link::reach + item.link.width / 2)
                continue;
            needed.add(closed_link_blockage(context_, item));
        }
        return report(needed);
    }

    /// No remedy is offered, because only the engine's editor can move such a link.
    bool explain_by_dead_links() {
        const std::span<const PlacedLink> links = context_.baked.mesh->links();
        Fix revived;
        std::vector<Cause> causes;
        for (std::size_t index = 0; index < links.size(); ++index) {
            Link link = links[index].link;
            const LinkRejection rejection = std::exchange(link.rejection, {});
            if (!rejection) continue;
            revived.changes.emplace_back(AddLink{link});
            const Culprit culprit{fmt::format("link {}", index + 1)};
            causes.push_back({Reason::link_off_mesh,
                              fmt::format("The route needs {}, but the engine does not use it: {}.", culprit.name,
                                          why_unusable(links[index])),
                              rejection.at_start ? link.from : link.to, culprit});
        }
        if (causes.empty() || !trials_.opens(revived)) return false;
        std::erase_if(causes, [&](const Cause& cause) { return writer_.distance_to_path(cause.at) > 2 * Link::reach; });
        return writer_.add_in_order(causes);
    }

    /// The level's triangles know nothing of the volumes that cut holes.
    bool explain_by_holes() {
        const std::vector<const Volume*> holes = context_.holes();
        Fix fix;
        for (const Volume* volume : holes) fix.changes.emplace_back(RemoveItem{volume->id});
        if (holes.empty() || !trials_.opens(fix)) return false;
        // Each hole is put back unless that shuts the route.
        Blockages needed;
        for (const Volume* volume : holes) {
            std::erase(fix.changes, Change{RemoveItem{volume->id}});
            if (trials_.opens(fix)) continue;
            fix.add(RemoveItem{volume->id});
            needed.add(hole_blockage(context_, *volume));
        }
        return report(needed);
    }

    bool report(const Blockages& needed) {
        if (const std::optional<TriedFix> tried = trials_.prove(needed.fix, {})) writer_.add_remedy(*tried);
        return writer_.add_in_order(needed.causes);
    }

    const DiagnosisContext& context_;
    RouteTrials& trials_;
    AnswerWriter& writer_;
    Executor& executor_;
    Progress* progress_;
};

}  // namespace

bool explain_by_items(const DiagnosisContext& context, RouteTrials& trials, AnswerWriter& writer, Executor& executor,
                      Progress* progress) {
    return ItemBlockages(context, trials, writer, executor, progress).explain();
}

}  // namespace navscope
