#include <algorithm>
#include <array>
#include <set>

#include <fmt/format.h>

#include "app/viewer/overlays/search_overlays.h"
#include "app/viewer/theme.h"

namespace navscope::viewer {
namespace {

using Mark = LegendEntry::Mark;
using State = TraceCursor::State;

constexpr std::size_t most_open_labels = 12;
constexpr double pixels_for_an_arrow = 12;

void outline_polygon(const NavMesh& mesh, PolygonId polygon, Colour colour, float width, Shapes& shapes) {
    for (const bool rim : {true, false}) {
        for (const Edge& edge : mesh.edges(polygon)) {
            append_edge_lines(mesh, polygon, edge, rim ? theme::outline : colour, rim ? width + 2 : width,
                              shapes.lines);
        }
    }
}

/// Draws one position of a timeline.
class SearchPainter {
public:
    SearchPainter(const OverlaySource& source, const SearchPlayback& playback, Drawing& drawing)
        : source_(source), view_(source.view.search), playback_(playback), drawing_(drawing), shapes_(drawing.shapes) {}

    void add_sets() {
        SiteColours sites = site_colours();
        if (paint_polygons(source_, playback_.mesh(), {}, {}, shapes_)) {
            std::ranges::fill(shapes_.polygon_colours, theme::not_reached);
            std::erase_if(drawing_.legend, [](const LegendEntry& entry) { return entry.mark == Mark::area; });
            legend("Not reached", Mark::area, theme::not_reached);
            for (std::size_t index = 0; !on_cells_ && index < sites.colours.size(); ++index) {
                if (sites.colours[index].alpha > 0) shapes_.polygon_colours[sites.first + index] = sites.colours[index];
            }
        }
        if (on_cells_) add_cells(source_.view, *playback_.cells(), std::move(sites), shapes_);
        if (view_.colouring == NodeColouring::state) {
            legend(on_intervals_ ? "Open interval" : "Open", on_intervals_ ? Mark::line : Mark::area, theme::open_node);
            legend(on_intervals_ ? "Crossed" : "Closed", Mark::area, theme::closed_node);
        } else if (range_.low <= range_.high) {
            const char name = " ghf"[static_cast<std::size_t>(view_.colouring)];
            drawing_.legend.push_back(
                {fmt::format("{}: {:.1f} to {:.1f} m", name, range_.low, range_.high), Mark::ramp, ramp_});
        }
    }

    void add_arrows() {
        if (!view_.show_arrows) return;
        if (on_cells_ && playback_.cells()->side * grid_unit < pixels_for_an_arrow * pixel_) return;
        const Colour colour =
            playback_.finished() && !on_cells_ ? theme::parent_arrow.with_opacity(0.4) : theme::parent_arrow;
        // Many intervals share a root, and so the way to it.
        std::set<std::pair<GridVertex, GridVertex>> drawn;
        for (std::uint32_t entry = 0; entry < states_.size(); ++entry) {
            const SearchStep& step = steps_[entry];
            if (!counts(entry) || step.parent == no_index || (on_cells_ && !near_pivot(source_.view, step.position)))
                continue;
            const Vec3& parent = steps_[step.parent].position;
            if (glm::distance(step.position, parent) < pixels_for_an_arrow * pixel_) continue;
            if (on_intervals_ && !drawn.emplace(to_grid(step.position), to_grid(parent)).second) continue;
            add_arrow(step.position, glm::mix(step.position, parent, on_cells_ ? 0.6 : 0.92), 7 * pixel_, colour, 1.2F,
                      shapes_);
        }
        legend("To parent", Mark::line, theme::parent_arrow);
    }

    void add_open_nodes() {
        if (on_cells_) return;
        for (const std::uint32_t entry : playback_.open_list()) {
            const SearchStep& step = steps_[entry];
            if (!counts(entry)) continue;
            if (on_intervals_)
                add_rimmed_line(std::array{step.left, step.right}, colour_of(entry).with_opacity(1), 2.6F, shapes_);
        }
        for (const std::uint32_t entry : playback_.open_list()) {
            if (!counts(entry)) continue;
            add_rimmed_dot(steps_[entry].position, on_intervals_ ? theme::corner : theme::open_node.with_opacity(1), 5,
                           shapes_);
        }
        if (on_intervals_) legend("Root", Mark::dot, theme::corner);
        if (!on_intervals_ && view_.colouring != NodeColouring::state) legend("Open", Mark::dot, theme::open_node);
    }

    void add_expansion() {
        const TraceCursor& cursor = playback_.cursor();
        legend("Current", Mark::area, theme::current_node);
        legend("Opened", Mark::line, theme::accepted);
        legend("Skipped", on_intervals_ ? Mark::dot : Mark::line, theme::skipped);
        legend("Best so far", Mark::line, theme::path);
        const std::optional<std::uint32_t> entry = cursor.current();
        if (!entry) return;
        const SearchStep& current = steps_[*entry];
        if (on_intervals_) {
            add_cone(current, theme::current_node);
        } else if (!on_cells_) {
            paint_polygons(source_, playback_.mesh(), std::array{current.polygon}, theme::current_node, shapes_);
        }
        add_rimmed_line(cursor.best_so_far(), theme::path, 3, shapes_);
        // A label would cover the cells that are being tried.
        if (!on_cells_) label(current, fmt::format("{} · f {:.1f}", current.node, current.f()), theme::text);
        for (const SearchStep& tried : cursor.just_tried()) add_try(current, tried);
        add_rimmed_dot(current.position, theme::current_node.with_opacity(1), 9, shapes_);
    }

    void add_open_labels() {
        const std::span<const std::uint32_t> open = playback_.open_list();
        // Until the second node is expanded.
        if (view_.show_labels && !open.empty() && playback_.closed_count() <= 1) {
            drawing_.labels.insert(drawing_.labels.begin(),
                                   {steps_[open.back()].position, "Open set: found, and not yet expanded",
                                    theme::open_node.with_opacity(1)});
        }
        for (const std::uint32_t entry : open.first(on_cells_ ? 0 : std::min(open.size(), most_open_labels))) {
            label(steps_[entry], std::to_string(steps_[entry].node), theme::open_node.with_opacity(1));
        }
    }

private:
    [[nodiscard]] bool counts(std::uint32_t entry) const {
        return states_[entry] == State::open || states_[entry] == State::closed;
    }

    [[nodiscard]] Colour colour_of(std::uint32_t entry) const {
        if (view_.colouring == NodeColouring::state)
            return states_[entry] == State::open ? theme::open_node : theme::closed_node;
        const double spread = range_.high - range_.low;
        const double place = spread > 0 ? (cost_of(steps_[entry], view_.colouring) - range_.low) / spread : 0;
        return ramp_[std::min(static_cast<std::size_t>(place * theme::ramp_bands), theme::ramp_bands - 1)];
    }

    /// A site with several entries shows as open if any is, and otherwise by its cheapest.
    [[nodiscard]] SiteColours site_colours() const {
        const auto [first, last] = playback_.site_span();
        if (first > last) return {};
        SiteColours sites{first, std::vector<Colour>(last - first + 1)};
        std::vector<double> cheapest(on_cells_ ? 0 : sites.colours.size(), infinity);
        for (std::uint32_t entry = 0; entry < states_.size(); ++entry) {
            if (!counts(entry) || (on_intervals_ && states_[entry] == State::open)) continue;
            const std::uint32_t index = playback_.site_of(steps_[entry]) - first;
            if (!on_cells_) {
                const bool shows_open = view_.colouring == NodeColouring::state && states_[entry] == State::open;
                const double rank = shows_open ? -1 : steps_[entry].f();
                if (rank >= cheapest[index]) continue;
                cheapest[index] = rank;
            }
            sites.colours[index] = colour_of(entry);
        }
        return sites;
    }

    void add_cone(const SearchStep& step, Colour colour) {
        shapes_.faces.push_back({{step.position, step.left, step.right}, colour.with_opacity(0.45)});
        shapes_.add_line_strip(std::array{step.left, step.position, step.right}, colour, 1.4F);
        add_rimmed_line(std::array{step.left, step.right}, colour.with_opacity(1), 4, shapes_);
    }

    void add_try(const SearchStep& current, const SearchStep& tried) {
        const Colour colour = tried.opens() ? theme::accepted : theme::skipped;
        // Nodes often share a corner, where an arrow between them has no length.
        if (!on_intervals_ && !on_cells_) outline_polygon(playback_.mesh(), tried.polygon, colour, 2, shapes_);
        if (on_intervals_ && tried.opens()) {
            add_cone(tried, colour);
        } else if (tried.opens()) {
            add_arrow(current.position, tried.position, 10 * pixel_, theme::outline, 5, shapes_);
            add_arrow(current.position, tried.position, 10 * pixel_, colour, 2.8F, shapes_);
        } else if (!on_intervals_) {
            shapes_.add_dashes(current.position, tried.position, theme::outline, 4.4F);
            shapes_.add_dashes(current.position, tried.position, colour, 2.4F);
        }
        if (!on_cells_) add_rimmed_dot(tried.position, colour, 6, shapes_);
        if (on_cells_ || tried.node == no_index) return;
        label(tried, tried.opens() ? fmt::format("{} · f {:.1f}", tried.node, tried.f()) : std::to_string(tried.node),
              colour);
    }

    void legend(const char* words, Mark mark, Colour colour) { drawing_.legend.push_back({words, mark, {colour}}); }

    void label(const SearchStep& step, std::string words, Colour colour) {
        if (!view_.show_labels) return;
        const Vec3 at =
            on_cells_ || on_intervals_ ? (step.left + step.right) / 2.0 : playback_.mesh().centre(step.polygon);
        drawing_.labels.push_back({at, std::move(words), colour});
    }

    const OverlaySource& source_;
    const SearchView& view_;
    const SearchPlayback& playback_;
    Drawing& drawing_;
    Shapes& shapes_;
    std::span<const SearchStep> steps_ = playback_.trace().search;
    std::span<const State> states_ = playback_.cursor().states();
    bool on_cells_ = playback_.cells() != nullptr;
    bool on_intervals_ = playback_.trace().query.search.algorithm == Algorithm::shortest;
    double pixel_ = metres_per_pixel(source_.view);
    SearchPlayback::Range range_ = playback_.range_of(view_.colouring);
    std::vector<Colour> ramp_ = theme::ramp_colours();
};

void outline_site(const SearchPlayback& playback, std::uint32_t site, float width, Shapes& shapes) {
    if (const CellGrid* grid = playback.cells()) {
        add_rimmed_dot(grid->cells[site].centre.metres(), theme::pointed_node, 3 * width, shapes);
        return;
    }
    outline_polygon(playback.mesh(), playback.mesh().polygon(site), theme::pointed_node, width, shapes);
}

}  // namespace

void add_search_overlay(const OverlaySource& source, const SearchPlayback& playback, Drawing& drawing) {
    SearchPainter painter(source, playback, drawing);
    painter.add_sets();
    painter.add_arrows();
    painter.add_open_nodes();
    if (playback.finished()) return;
    painter.add_expansion();
    painter.add_open_labels();
}

void add_site_highlights(const OverlaySource& source, const SearchPlayback& playback, Drawing& drawing) {
    const SearchView& view = source.view.search;
    const NavMesh& mesh = playback.mesh();
    if (const auto inspected = playback.inspected()) {
        outline_site(playback, *inspected, 3, drawing.shapes);
        drawing.legend.push_back({"Clicked", Mark::line, {theme::pointed_node}});
    }
    const SearchStep* step = view.pointed_step ? &playback.trace().search[*view.pointed_step] : nullptr;
    const std::optional<std::uint32_t> site =
        step != nullptr ? playback.site_of(*step) : playback.site_at(view.under_mouse);
    if (!site) return;
    outline_site(playback, *site, 2, drawing.shapes);
    const CellGrid* grid = playback.cells();
    if (step != nullptr && grid == nullptr) {
        paint_polygons(source, mesh, std::array{step->polygon}, theme::pointed_node.with_opacity(0.9), drawing.shapes);
        add_rimmed_line(std::array{step->position, step->left, step->right, step->position}, theme::corner, 2,
                        drawing.shapes);
        add_rimmed_dot(step->position, theme::corner, 7, drawing.shapes);
    }
    if (!view.show_labels) return;
    const Vec3 centre = grid != nullptr ? grid->cells[*site].centre.metres() : mesh.centre(mesh.polygon(*site));
    drawing.labels.insert(
        drawing.labels.begin(),
        {centre, fmt::format("{} {}", grid != nullptr ? "Cell" : "Polygon", *site), theme::pointed_node});
}

}  // namespace navscope::viewer
