#include "app/viewer/panels/shell/legend.h"

#include <algorithm>

#include "app/viewer/platform/imgui_values.h"

namespace navscope::viewer {
namespace {

constexpr float legend_margin = 10;
constexpr float legend_row_height = 26;
/// Of the count of what is left out.
constexpr float legend_count_width = 38;

double width_of(LegendEntry::Mark mark) {
    return mark == LegendEntry::Mark::ramp ? 64 : 12;
}

void draw_mark(const LegendEntry& entry, Vec2 centre, double scale) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const bool dot = entry.mark == LegendEntry::Mark::dot;
    const Vec2 size =
        Vec2{dot ? 7 : width_of(entry.mark), entry.mark == LegendEntry::Mark::line ? 3 : (dot ? 7 : 12)} * scale;
    const Vec2 stripe{size.x / static_cast<double>(entry.colours.size()), size.y};
    Vec2 corner = glm::round(centre - size / 2.0);
    for (const Colour colour : entry.colours) {
        const double rounding = entry.colours.size() > 1 ? 0 : (dot ? 4 : 2) * scale;
        // Over the level's grey, as in the view.
        for (const Colour layer : {theme::level, colour}) {
            list.AddRectFilled(to_imgui(corner), to_imgui(corner + stripe), packed(layer),
                               static_cast<float>(rounding));
        }
        corner.x += stripe.x;
    }
}

double width_with_label(const Controls& controls, const LegendEntry& entry) {
    return (width_of(entry.mark) + 6 + legend_margin) * controls.scale() + ImGui::CalcTextSize(entry.label.c_str()).x;
}

/// Entries in rows of a given width, of which each has at least one.
std::vector<std::span<const LegendEntry>> legend_rows(const Controls& controls, std::span<const LegendEntry> entries,
                                                      double width) {
    std::vector<std::span<const LegendEntry>> rows;
    while (!entries.empty()) {
        std::size_t count = 1;
        for (double used = width_with_label(controls, entries.front()); count < entries.size(); ++count) {
            used += width_with_label(controls, entries[count]);
            if (used > width) break;
        }
        rows.push_back(entries.first(count));
        entries = entries.subspan(count);
    }
    return rows;
}

void draw_legend_row(Controls& controls, Vec2 corner, std::span<const LegendEntry> entries) {
    Vec2 size{controls.scaled(legend_margin), controls.scaled(legend_row_height)};
    Vec2 next = corner + Vec2{size.x, size.y / 2};
    for (const LegendEntry& entry : entries) size.x += width_with_label(controls, entry);
    draw_plate(controls, corner, size);
    for (const LegendEntry& entry : entries) {
        const double mark_width = width_of(entry.mark) * controls.scale();
        controls.fonts().require(entry.label);
        draw_mark(entry, next + Vec2{mark_width / 2, 0}, controls.scale());
        const Vec2 words = next + Vec2{mark_width + controls.scaled(6), -ImGui::GetFontSize() / 2};
        ImGui::GetWindowDrawList()->AddText(to_imgui(words), packed(theme::text), entry.label.c_str());
        controls.name_area("Legend/" + entry.label, {words, from_imgui(ImGui::CalcTextSize(entry.label.c_str()))});
        next.x += width_with_label(controls, entry);
    }
}

}  // namespace

void draw_plate(const Controls& controls, Vec2 corner, Vec2 size) {
    ImGui::GetWindowDrawList()->AddRectFilled(to_imgui(corner), to_imgui(corner + size), packed(theme::floating),
                                              controls.scaled(6));
}

void draw_legend(Controls& controls, const ScreenRectangle& screen, std::span<const LegendEntry> entries) {
    const double inset = controls.scaled(8);
    const Vec2 count_size{controls.scaled(legend_count_width), controls.scaled(legend_row_height)};
    const ScreenRectangle count{{screen.max().x - inset - count_size.x, screen.min.y + inset}, count_size};
    const double width = count.min.x - screen.min.x - inset - controls.scaled(legend_margin + 2);
    const bool unfolded =
        ImGui::IsWindowHovered() && ImGui::IsMouseHoveringRect(to_imgui(count.min), to_imgui(count.max()));

    std::vector<LegendEntry> kept(entries.begin(), entries.end());
    const auto drop_until = [&](std::size_t most_rows, bool only_obvious) {
        while (legend_rows(controls, kept, width).size() > most_rows) {
            // The later overlays are those of the tab or the tool in hand.
            const auto first = only_obvious ? std::ranges::find(kept, true, &LegendEntry::obvious) : kept.begin();
            if (first == kept.end()) return;
            kept.erase(first);
        }
    };
    drop_until(1, true);
    drop_until(screen.size.y > controls.scaled(560) ? 3 : 2, false);

    Vec2 corner = screen.min + inset;
    for (const std::span<const LegendEntry> row : legend_rows(controls, unfolded ? entries : kept, width)) {
        draw_legend_row(controls, corner, row);
        corner.y += controls.scaled(legend_row_height + 2);
    }
    if (kept.size() == entries.size()) return;
    const std::string more = "+" + std::to_string(entries.size() - kept.size());
    draw_plate(controls, count.min, count.size);
    ImGui::GetWindowDrawList()->AddText(
        to_imgui(glm::round(count.min + (count.size - from_imgui(ImGui::CalcTextSize(more.c_str()))) / 2.0)),
        packed(unfolded ? theme::text : theme::muted), more.c_str());
    controls.name_area("Rest of the legend", count);
}

}  // namespace navscope::viewer
