#include "app/viewer/model/live_path.h"

#include <utility>

namespace navscope::viewer {

void LivePath::update(const std::shared_ptr<const NavMesh>& mesh, const PathEnds& ends) {
    if (!mesh || !ends.start || !ends.goal) {
        shown_.reset();
        return;
    }
    const PathQuery query{*ends.start, *ends.goal, ends.snap};
    if (shown_ && shown_->mesh == mesh && shown_->query == query) return;

    ShownPath shown{mesh, query, finder_.find(*mesh, query)};
    shown.surface = surface_line(*mesh, shown.path);
    shown.length = length_of(shown.surface);
    shown.description = describe(*mesh, query, shown.path);
    shown_ = std::move(shown);
}

}  // namespace navscope::viewer
