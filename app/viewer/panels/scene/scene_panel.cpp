#include <algorithm>

#include <fmt/format.h>
#include <imgui_stdlib.h>

#include "app/viewer/model/items/area_colours.h"
#include "app/viewer/model/items/entities.h"
#include "app/viewer/model/items/item_shapes.h"
#include "app/viewer/model/jobs/level.h"
#include "app/viewer/model/jobs/live_crowd.h"
#include "app/viewer/model/jobs/live_meshes.h"
#include "app/viewer/model/jobs/live_recording.h"
#include "app/viewer/model/jobs/live_routes.h"
#include "app/viewer/model/number_words.h"
#include "app/viewer/model/text_matching.h"
#include "app/viewer/overlays/state_looks.h"
#include "app/viewer/panels/panel.h"
#include "app/viewer/panels/shell/menus.h"
#include "app/viewer/platform/imgui_values.h"
#include "app/viewer/tools/camera_controls.h"
#include "app/viewer/widgets/controls.h"
#include "core/io/text/text.h"
#include "core/project/derive.h"
#include "core/project/edits.h"

namespace navscope::viewer {
namespace {

/// A heading, or an entity under one.
struct TreeRow {
    std::optional<Entity> entity;
    std::string heading;
    std::size_t count = 0;
    bool open = true;
};

/// A word at the end of a row, on what is out of the ordinary about it.
struct Remark {
    std::string words;
    Colour colour;
};

/// Agents come in thousands, and so many would push the level's objects out of sight.
constexpr std::size_t most_agents_unfolded = 12;
constexpr const char* recorded_heading = "Recorded agents";

std::optional<Remark> remark_on_actor(const Project& project, const Frame& frame, ItemId item) {
    if (const FrameAgent* agent = frame.agent(item)) {
        const StateLook& look = look_of(agent->state);
        return Remark{lower_case(look.words), look.colour};
    }
    const bool absent = item >= first_recorded_id || find_item(project.agents, item) != nullptr ||
                        (find_item(project.obstacles, item) != nullptr && frame.obstacle(item) == nullptr);
    return absent ? std::optional(Remark{"not in run", theme::faint}) : std::nullopt;
}

Remark remark_on_link(const Workspace& workspace, const NamedLink& link) {
    const PlacedLink* const placed = placement_of(workspace.project(), workspace.mesh().get(), link);
    if (placed == nullptr || placed->usable()) return {};
    if (!placed->link.rejection.is_intended()) return {placed->is_blocked ? "blocked" : "not attached", theme::loose};
    if (!link.enabled) return {"off", theme::muted};
    if (placed->link.rejection.cause == LinkRejection::Cause::pruned) return {"pruned", theme::muted};
    return {link.agent_types.empty() ? "" : link.agent_types.front(), theme::muted};
}

Remark remark_on(const Workspace& workspace, Entity entity, const std::vector<Colour>& colours) {
    if (workspace.crowd.shows_motion() && entity.kind == Entity::Kind::item) {
        if (const std::optional<Remark> remark = remark_on_actor(workspace.project(), workspace.frame(), entity.number))
            return *remark;
    }
    if (const Volume* const volume =
            entity.kind == Entity::Kind::item ? find_item(workspace.project().volumes, entity.number) : nullptr) {
        if (!applies_to_type(volume->agent_types, workspace.project().agent_types[workspace.view.agent_type].name))
            return {volume->agent_types.front(), theme::muted};
        if (volume->hole) return {"hole", theme::muted};
    }
    const Marking marking = marking_of(workspace.project(), workspace.meshes, {entity});
    if (marking.has_role && marking.role != Role::walkable) {
        return {!marking.role ? "mixed" : (marking.role == Role::ignore ? "ignored" : "not walkable"), theme::muted};
    }
    if (marking.has_area && !marking.area) return {"mixed", theme::muted};
    if (marking.area) return {*marking.area, colours[area_id_of(workspace.meshes.area_names(), *marking.area)]};
    if (const RouteVerdict* verdict = workspace.routes.verdict_on(entity.number)) {
        return verdict->passes ? Remark{"passes", theme::good} : Remark{"fails", theme::error};
    }
    const NamedLink* const link = find_item(workspace.project().links, entity.number);
    return link != nullptr ? remark_on_link(workspace, *link) : Remark{};
}

Vec2 centre_of_last_item() {
    return glm::round((from_imgui(ImGui::GetItemRectMin()) + from_imgui(ImGui::GetItemRectMax())) / 2.0);
}

void draw_eye(bool open, Colour colour, float scale) {
    const Vec2 centre = centre_of_last_item();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto at = [&](double x, double y) { return to_imgui(centre + Vec2{x, y} * double{scale}); };
    for (const double lid : {-7.5, 7.5}) {
        if (open || lid > 0) list.AddBezierQuadratic(at(-6.5, 0), at(0, lid), at(6.5, 0), packed(colour), 1.2F * scale);
    }
    if (open) list.AddCircleFilled(at(0, 0), 2 * scale, packed(colour));
}

/// Over ImGui's last item: words at its left, shortened to leave room for a remark at its right.
void write_on_row(Controls& controls, float indent, const Remark& left, const Remark& right) {
    const Vec2 corner = from_imgui(ImGui::GetItemRectMin());
    const ImVec2 size = ImGui::GetItemRectSize();
    const float margin = controls.scaled(5);
    const double top = std::floor((size.y - ImGui::GetFontSize()) / 2);
    const float spare = size.x - indent - ImGui::CalcTextSize(std::string(left.words).c_str()).x - 2 * margin;
    const std::string remark = controls.fitted(right.words, std::max(spare, size.x * 0.4F));
    const float remark_width = remark.empty() ? 0 : ImGui::CalcTextSize(remark.c_str()).x + margin;
    const std::string words = controls.fitted(left.words, size.x - indent - remark_width - margin);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddText(to_imgui(corner + Vec2{indent, top}), packed(left.colour), words.c_str());
    list.AddText(to_imgui(corner + Vec2{size.x - remark_width, top}), packed(right.colour), remark.c_str());
}

class ScenePanel final : public Panel {
public:
    [[nodiscard]] const char* title() const override { return "Scene"; }

    void draw(Workspace& workspace) override {
        Controls& controls = workspace.controls;
        ImGui::SetNextItemWidth(-FLT_MIN);
        ImGui::InputTextWithHint("##search", "Search by name", &search_);
        controls.fonts().require(search_);
        controls.describe("Search", "Lists only the items and objects with these letters in their names.");

        list_rows(workspace);
        if (rows_.empty() && !search_.empty()) controls.paragraph("No name matches.", theme::muted);
        const std::vector<Colour> colours = area_colours(workspace.project());

        ImGui::BeginChild("things");
        const float height = controls.scaled(22);
        follow_selection(workspace.view.selection, height);
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
        ImGuiListClipper clipper;
        clipper.Begin(static_cast<int>(rows_.size()), height);
        while (clipper.Step()) {
            for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
                ImGui::PushID(row);
                if (const std::optional<Entity> entity = rows_[row].entity) {
                    draw_entity(workspace, *entity, remark_on(workspace, *entity, colours), height);
                } else {
                    draw_heading(controls, rows_[row], height);
                }
                ImGui::PopID();
            }
        }
        ImGui::PopStyleVar();
        if (std::exchange(wants_menu_, false)) ImGui::OpenPopup("menu");
        if (ImGui::BeginPopup("menu")) {
            ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {controls.scaled(12), controls.scaled(9)});
            list_commands(controls, selection_commands(workspace));
            ImGui::PopStyleVar();
            ImGui::EndPopup();
        }
        ImGui::EndChild();
    }

private:
    void list_rows(const Workspace& workspace) {
        rows_.clear();
        const auto add_section = [&](const std::string& heading, const std::vector<Entity>& entities) {
            if (entities.empty()) return;
            const auto chosen = opened_.find(heading);
            const bool usually =
                (heading != "Agents" && heading != recorded_heading) || entities.size() <= most_agents_unfolded;
            const bool open = !search_.empty() || (chosen != opened_.end() ? chosen->second : usually);
            rows_.push_back({.heading = heading, .count = entities.size(), .open = open});
            if (!open) return;
            for (const Entity entity : entities) rows_.push_back({entity});
        };
        std::vector<Entity> recorded;
        const GameRecording* const recording = workspace.recording.recording().get();
        for (std::uint32_t number = 0; recording != nullptr && number < recording->tracks.size(); ++number) {
            if (contains_ignoring_case(recording->tracks[number].name, search_))
                recorded.push_back(Entity::item(first_recorded_id + number));
        }
        add_section(recorded_heading, recorded);
        for_each_item_list(workspace.project(), [&]<class Item>(const std::vector<Item>& items) {
            std::vector<Entity> entities;
            for (const Item& item : items) {
                if (search_.empty() || contains_ignoring_case(shown_name(item), search_))
                    entities.push_back(Entity::item(item.id));
            }
            add_section(kind_name(Item{}) + "s", entities);
        });
        std::vector<Entity> objects;
        for (std::size_t index = 0; index < workspace.level->objects.size(); ++index) {
            if (contains_ignoring_case(workspace.level->objects[index].name, search_))
                objects.push_back(Entity::object(index));
        }
        add_section("Objects", objects);
    }

    [[nodiscard]] std::size_t row_of(std::optional<Entity> entity) const {
        return entity ? std::ranges::find(rows_, entity, &TreeRow::entity) - rows_.begin() : rows_.size();
    }

    /// Scrolls to an entity that has been selected in the view.
    void follow_selection(const Selection& selection, float height) {
        const auto alone = selection.entities.size() == 1 ? std::optional(*selection.entities.begin()) : std::nullopt;
        const std::size_t row = row_of(alone);
        if (row == rows_.size() || std::exchange(anchor_, alone) == alone) return;
        const float top = static_cast<float>(row) * height;
        ImGui::SetScrollY(std::min(top, std::max(ImGui::GetScrollY(), top + height - ImGui::GetWindowHeight())));
    }

    void draw_heading(Controls& controls, const TreeRow& row, float height) {
        const bool open = row.open;
        if (ImGui::Selectable("##heading", false, 0, {0, height})) opened_[row.heading] = !open;
        const Vec2 centre = from_imgui(ImGui::GetItemRectMin()) + Vec2{controls.scaled(6), height / 2};
        ImDrawList& list = *ImGui::GetWindowDrawList();
        for (const Vec2 point : {Vec2{-3.5, -2}, Vec2{3.5, -2}, Vec2{0, 3}}) {
            list.PathLineTo(to_imgui(centre + (open ? point : Vec2{point.y, -point.x}) * double{controls.scale()}));
        }
        list.PathFillConvex(packed(theme::faint));
        write_on_row(controls, controls.scaled(16), {row.heading, theme::muted},
                     {with_commas(row.count), theme::faint});
        controls.describe("Section/" + row.heading, open ? "Click to fold these away." : "Click to unfold.");
    }

    void choose(Selection& selection, Entity entity) {
        const ImGuiIO& io = ImGui::GetIO();
        if (!io.KeyCtrl) selection = {};
        if (io.KeyShift && row_of(anchor_) < rows_.size()) {
            const auto [first, last] = std::minmax({row_of(anchor_), row_of(entity)});
            for (std::size_t row = first; row <= last; ++row) {
                if (rows_[row].entity) selection.entities.insert(*rows_[row].entity);
            }
            return;
        }
        selection.toggle(entity);
        anchor_ = entity;
    }

    void draw_entity(Workspace& workspace, Entity entity, const Remark& remark, float height) {
        Controls& controls = workspace.controls;
        ViewState& view = workspace.view;
        const std::string name = workspace.name_of(entity);
        const bool hidden = view.visibility.hides(entity);
        if (ImGui::InvisibleButton("eye", {height, height})) {
            ImGui::GetIO().KeyShift ? isolate(workspace.project(), *workspace.level, {entity}, view.visibility)
                                    : view.visibility.set_hidden(entity, !hidden);
        }
        draw_eye(!hidden, ImGui::IsItemHovered() ? theme::text : theme::faint, controls.scale());
        controls.describe("Show/" + name,
                          "Hides or shows it in the view; it is baked either way. Shift-click to show it alone, and "
                          "again to show all.");

        ImGui::SameLine();
        const bool is_item = entity.kind == Entity::Kind::item;
        if (ImGui::Selectable("##name", view.selection.has(entity), ImGuiSelectableFlags_AllowDoubleClick,
                              {0, height})) {
            choose(view.selection, entity);
            if (is_item) view.take_tool(select_tool);
            if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) frame_selection(workspace);
        }
        if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) {
            if (!view.selection.has(entity)) view.selection = {{entity}};
            wants_menu_ = true;
        }
        write_on_row(controls, controls.scaled(5), {name, hidden ? theme::faint : theme::text}, remark);
        controls.describe(
            (is_item ? "Item/" : "Object/") + name,
            name + "\n\nCtrl-click or Shift-click to select more. Double-click to frame it. Right-click for a menu.");
    }

    std::string search_;
    /// By heading, for those that the user has folded or unfolded.
    std::map<std::string, bool> opened_;
    std::vector<TreeRow> rows_;
    /// The last entity chosen, from which a Shift-click reaches.
    std::optional<Entity> anchor_;
    bool wants_menu_ = false;
};

}  // namespace

std::unique_ptr<Panel> make_scene_panel() {
    return std::make_unique<ScenePanel>();
}

}  // namespace navscope::viewer
