#include "core/crowd/traffic/reservations.h"

#include "core/crowd/traffic/arrival_places.h"

namespace navscope {
namespace {

template <class Visit>
void for_each_disc_on_links(const Agent& agent, std::uint32_t index, const TickView& view, Visit visit) {
    double share = agent.phase == Phase::crossing ? agent.crossed : 0;
    for (const Flight& flight : agent.transit.flights) {
        flight.for_each_point(std::exchange(share, 0), std::max(agent.radius(), 0.1), [&](const Vec3& point) {
            visit(disc_of(agent, index, point, view, crowd_parameters.link_margin));
        });
    }
}

}  // namespace

void Reservations::begin_round(std::span<const Agent> agents, const TickView& view) {
    agents_ = agents;
    view_ = &view;
    ++round_;
    if (entries_.size() > 4 * std::exchange(entries_in_use_, 0) + 4096) entries_.clear();
    requests_.clear();
    arcs_.reset(agents.size());
}

std::array<Reservations::Use, 2>& Reservations::uses_of(const CrossSection& section) {
    Entry& entry = entries_[section.id];
    if (entry.round != round_) {
        entry = {.round = round_};
        ++entries_in_use_;
    }
    return entry.uses;
}

void Reservations::request(std::uint32_t index) {
    for (const Traversal& crossing : agents_[index].transit.crossings)
        requests_.push_back({index, &crossing, std::exchange(use_of(crossing).first_request, count_of(requests_))});
}

void Reservations::hold(std::uint32_t index) {
    const Agent& agent = agents_[index];
    const Transit& transit = agent.transit;
    const double girth = girth_of(agent, *view_);
    double penalty =
        transit.is_inside ? crowd_parameters.inside_holder_penalty : crowd_parameters.outside_holder_penalty;
    if (agent.phase == Phase::leaving) penalty = crowd_parameters.leaver_penalty;
    for (const Traversal& crossing : transit.crossings) {
        Use& use = use_of(crossing);
        use.penalty = std::max(use.penalty, penalty);
        use.leads_to_place |= !transit.at_end.empty() && crossing.overrun < infinity;
        use.holders_overrun = std::max(use.holders_overrun, crossing.overrun);
        if (girth <= use.holders_girth) continue;
        use.holder = index;
        use.holders_girth = girth;
    }
    for_each_disc_on_links(agent, index, *view_, [&](const Disc& disc) { arcs_.add(disc); });
    for (const Traversal& crossing : transit.at_end) use_of(crossing).leads_to_place = true;
}

std::uint32_t Reservations::holder_of_links(std::uint32_t index) const {
    const Disc* found = nullptr;
    for_each_disc_on_links(agents_[index], index, *view_, [&](const Disc& disc) {
        if (found == nullptr) found = arcs_.find(disc);
    });
    return found != nullptr ? found->owner : no_index;
}

std::uint32_t Reservations::holder_of_link_at(std::uint32_t index, const Vec3& point, double scale) const {
    const Disc* const found = arcs_.find(disc_of(agents_[index], index, point, *view_, scale));
    return found != nullptr ? found->owner : no_index;
}

std::uint32_t Reservations::holder_of_passage_at(std::uint32_t index, const MeshPoint& place) {
    const double girth = girth_of(agents_[index], *view_);
    std::uint32_t holder = no_index;
    static_cast<void>(passages_->under(agents_[index], place, [&](const CrossSection& section) {
        if (!section.is_narrow_for(girth)) return false;
        for (const bool is_forwards : {false, true}) {
            const Use& use = use_of({section, is_forwards});
            if (use.holder != no_index && use.holder != index && section.width < girth + use.holders_girth &&
                Traversal{section, is_forwards, 0, use.holders_overrun}.passes(plan(place.point),
                                                                               agents_[index].radius()))
                holder = use.holder;
        }
        return holder != no_index;
    }));
    return holder;
}

}  // namespace navscope
