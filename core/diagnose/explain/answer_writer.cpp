#include "core/diagnose/explain/answer_writer.h"

#include <algorithm>

namespace navscope {

void AnswerWriter::add_remedy(const TriedFix& tried) {
    if (tried.fix.changes.empty()) return;
    answer_.remedies.push_back(remedy_of(context_, tried.fix, tried.trial, executor_, progress_, ends_.from, ends_.to));
    answer_.remedies.back().line = trials_.line();
}

bool AnswerWriter::add_in_order(const std::vector<Cause>& causes) {
    if (causes.empty()) return false;
    answer_.blockages.insert(answer_.blockages.end(), causes.begin(), causes.end());
    std::ranges::stable_sort(answer_.blockages, {}, [&](const Cause& cause) { return place_on_path(cause.at).second; });
    return true;
}

std::pair<double, double> AnswerWriter::place_on_path(const Vec3& point) const {
    const std::vector<Vec3>& line = trials_.line();
    std::pair<double, double> nearest{infinity, 0};
    for (std::size_t i = 1; i < line.size(); ++i) {
        const double share = nearest_fraction(plan(line[i - 1]), plan(line[i]), plan(point));
        nearest = std::min(
            nearest, {glm::distance(glm::mix(line[i - 1], line[i], share), point), static_cast<double>(i) + share});
    }
    return nearest;
}

}  // namespace navscope
