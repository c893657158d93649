#pragma once

#include <array>
#include <vector>

#include "app/viewer/colour.h"

/// Every colour and measure that gives the window its look.
namespace navscope::viewer::theme {

// The interface.
inline constexpr Colour bar = Colour::hex(0x15171b);
inline constexpr Colour panel = Colour::hex(0x1d2026);
inline constexpr Colour raised = Colour::hex(0x262a32);
inline constexpr Colour field = Colour::hex(0x2c313a);
/// Under a value that can be typed or dragged, and under the options of a choice.
inline constexpr Colour well = Colour::hex(0x131519);
inline constexpr Colour chosen = Colour::hex(0x464e5c);
inline constexpr Colour hovered = Colour::hex(0x39404c);
inline constexpr Colour border = Colour::hex(0x30353f);
inline constexpr Colour text = Colour::hex(0xe4e7ec);
inline constexpr Colour muted = Colour::hex(0x9aa3b2);
inline constexpr Colour faint = Colour::hex(0x646d7c);
inline constexpr Colour accent = Colour::hex(0x4c9ff0);
inline constexpr Colour accent_fill = Colour::hex(0x2b5684);
inline constexpr Colour floating = bar.with_opacity(0.86);

// Meanings. Orange is only ever the selection, red a fault, violet an obstacle, yellow the path or a warning, and green
// what is well. None is told without words or a shape.
inline constexpr Colour good = Colour::hex(0x3fcf9f);
inline constexpr Colour warning = Colour::hex(0xf2c230);
inline constexpr Colour error = Colour::hex(0xff6166);

// The 3D view.
inline constexpr Colour sky_top = Colour::hex(0x2b303a);
inline constexpr Colour sky_bottom = Colour::hex(0x181a20);
inline constexpr Colour level = Colour::hex(0xb9bbc0);
inline constexpr Colour level_back = Colour::hex(0x70686a);
inline constexpr Colour selection = Colour::hex(0xff9226);
inline constexpr Colour walkable = Colour::hex(0x0a78e0).with_opacity(0.58);
inline constexpr Colour polygon_edge = Colour::hex(0x0a2f5c).with_opacity(0.38);
inline constexpr Colour mesh_border = Colour::hex(0x0a2f5c);
inline constexpr Colour corridor = Colour::hex(0x6fd2ff).with_opacity(0.6);
inline constexpr Colour path = Colour::hex(0xffd43b);
inline constexpr Colour outline = Colour::hex(0x14161a).with_opacity(0.85);
inline constexpr Colour corner = Colour::hex(0xffffff);
inline constexpr Colour note = muted;
/// Ground whose area an edit changed.
inline constexpr Colour repainted = Colour::hex(0xcc79a7);
inline constexpr Colour start = good;
inline constexpr Colour goal = Colour::hex(0xf783c0);
inline constexpr Colour unreached = error;
inline constexpr Colour spawn = Colour::hex(0xffffff);
inline constexpr Colour cut_off = Colour::hex(0xd9434f).with_opacity(0.62);
inline constexpr Colour only_some = Colour::hex(0xf0dc82);
inline constexpr Colour grid = Colour::hex(0xffffff).with_opacity(0.07);
inline constexpr Colour main_grid = Colour::hex(0xffffff).with_opacity(0.16);
inline constexpr Colour bounds = Colour::hex(0xffffff).with_opacity(0.5);

// An explanation.
inline constexpr Colour lost_ground = Colour::hex(0xa8e835).with_opacity(0.85);
inline constexpr Colour unfit_mesh = Colour::hex(0xd6246e).with_opacity(0.85);
inline constexpr Colour culprit = Colour::hex(0xf08a8e);
inline constexpr Colour measure = Colour::hex(0xffffff);

// Markup.
inline constexpr Colour block = Colour::hex(0xa5cfc3);
inline constexpr Colour not_walkable = Colour::hex(0x8f7382);
inline constexpr Colour ignored = Colour::hex(0xe9e4c4);
inline constexpr Colour link = Colour::hex(0xffffff);
inline constexpr Colour drop_link = Colour::hex(0xbfe3ff);
inline constexpr Colour jump_link = Colour::hex(0x7ff0d0);
inline constexpr Colour loose = error;
inline constexpr Colour handle = Colour::hex(0xffffff);
inline constexpr Colour lit_handle = Colour::hex(0xffd43b);
/// X, Y and Z. Each arrow carries its letter too.
inline constexpr std::array<Colour, 3> axes{Colour::hex(0xff7a85), Colour::hex(0x7fe6b0), Colour::hex(0x7db8ff)};
/// For areas that have no colour of their own. None is the blue of plain ground.
inline constexpr std::array<Colour, 7> areas{Colour::hex(0x7d5f45), Colour::hex(0x1f8f6e), Colour::hex(0xcc79a7),
                                             Colour::hex(0xa9a83a), Colour::hex(0x2c3e8c), Colour::hex(0x62c7bd),
                                             Colour::hex(0xb5c2cc)};
inline constexpr double area_opacity = 0.78;
/// How much of its colour an excluded area keeps.
inline constexpr double excluded_shade = 0.35;

// A search. The three sets differ in lightness as well as in hue.
inline constexpr Colour not_reached = walkable.with_opacity(0.2);
inline constexpr Colour open_node = Colour::hex(0x9be564).with_opacity(0.85);
inline constexpr Colour closed_node = Colour::hex(0x4a4fb5).with_opacity(0.8);
inline constexpr Colour current_node = Colour::hex(0xffffff).with_opacity(0.9);
inline constexpr Colour parent_arrow = Colour::hex(0xdfe3ff).with_opacity(0.9);
inline constexpr Colour accepted = Colour::hex(0x12c48b);
inline constexpr Colour skipped = Colour::hex(0xe5384f);
inline constexpr Colour pointed_node = Colour::hex(0x5fe3ff);
inline constexpr Colour funnel = Colour::hex(0xffffff).with_opacity(0.5);
inline constexpr Colour funnel_left = Colour::hex(0x2fe0c8);
inline constexpr Colour funnel_right = Colour::hex(0x7a5cff);
inline constexpr Colour portal = Colour::hex(0x0a2f5c);
inline constexpr Colour centre_line = Colour::hex(0xf783c0);
inline constexpr Colour shortest_path = Colour::hex(0xffffff);
inline constexpr Colour pinned_path = Colour::hex(0xd65db1);
/// From low to high: viridis.
inline constexpr std::array<Colour, 5> cost_ramp{Colour::hex(0x440154), Colour::hex(0x3b528b), Colour::hex(0x21918c),
                                                 Colour::hex(0x5ec962), Colour::hex(0xfde725)};

/// That scale in bands, which show contours and let cells join into strips.
[[nodiscard]] std::vector<Colour> ramp_colours();
inline constexpr std::size_t ramp_bands = 16;

// The stages of a bake.
inline constexpr Colour voxel = Colour::hex(0xc9c3b6);
inline constexpr Colour ground_voxel = Colour::hex(0x7fb0dc);
inline constexpr Colour kept_cell = Colour::hex(0x3f8fdc);
inline constexpr Colour steep_cell = Colour::hex(0xc0392b);
inline constexpr Colour low_cell = Colour::hex(0xcc79a7);
inline constexpr Colour ground_edge = Colour::hex(0xff6166);
inline constexpr Colour margin_cell = Colour::hex(0xf0d860);
inline constexpr Colour outside_cell = Colour::hex(0xe4e7ec);
inline constexpr Colour small_region_cell = Colour::hex(0x12b886);
inline constexpr Colour buried_cell = Colour::hex(0x5a3fb0);
inline constexpr Colour faint_cell = Colour::hex(0xa9cbea);
inline constexpr Colour wall_outline = Colour::hex(0x1c5fd0);
inline constexpr Colour seam = Colour::hex(0xffffff);
inline constexpr Colour layer_cut = Colour::hex(0xd63fa0);
inline constexpr Colour height_edge = Colour::hex(0xffffff).with_opacity(0.45);

// Obstacles and crowds. Agents that are well are light, and those in trouble are red.
inline constexpr Colour obstacle = Colour::hex(0x9272d0);
inline constexpr Colour steered_obstacle = Colour::hex(0x8b8796);
inline constexpr Colour hull = Colour::hex(0xffffff);
inline constexpr Colour hole = Colour::hex(0xd2b4ff);
inline constexpr Colour rebuilt_tile = hole.with_opacity(0.58);
inline constexpr Colour standing = Colour::hex(0xe3d5b0);
inline constexpr Colour waiting = Colour::hex(0x9fb4c7);
inline constexpr Colour walking = Colour::hex(0xf4f7fb);
inline constexpr Colour crossing = Colour::hex(0x5fe3ff);
inline constexpr Colour giving_way = Colour::hex(0xf0e442);
inline constexpr Colour queuing = Colour::hex(0xcdbb6a);
inline constexpr Colour turn = Colour::hex(0xffedb0);
inline constexpr Colour no_path = Colour::hex(0xa81d38);
inline constexpr Colour blocked = Colour::hex(0xff6166);
inline constexpr Colour circling = Colour::hex(0xd6246e);
inline constexpr Colour jittering = Colour::hex(0xff5fc4);
inline constexpr Colour scraping = Colour::hex(0xc98f9a);
inline constexpr std::array<Colour, 5> heat_ramp{Colour::hex(0xffe3e3), Colour::hex(0xffb0b5), Colour::hex(0xfa7080),
                                                 Colour::hex(0xde2d45), Colour::hex(0x99001f)};
inline constexpr Colour agent_base = Colour::hex(0x1b2a44);
inline constexpr Colour agent_corridor = goal.with_opacity(0.5);
inline constexpr Colour marker = Colour::hex(0x5fe3ff);
inline constexpr Colour velocity = Colour::hex(0xffffff);
inline constexpr Colour desired_velocity = path;
inline constexpr Colour neighbour = Colour::hex(0x5fe3ff);
inline constexpr Colour seen_wall = error;
inline constexpr Colour trail = Colour::hex(0x7ff0d0);
inline constexpr Colour planning = accent;
inline constexpr Colour moving = Colour::hex(0x7d8797);

/// For telling neighbours apart, where the colour itself means nothing.
inline constexpr std::array<Colour, 7> categories{
    walkable,
    Colour::hex(0xd8d04a).with_opacity(0.7),
    Colour::hex(0x009e73).with_opacity(0.7),
    Colour::hex(0xcc79a7).with_opacity(0.75),
    Colour::hex(0x56b4e9).with_opacity(0.75),
    Colour::hex(0x7d5f45).with_opacity(0.7),
    Colour::hex(0x6a51c7).with_opacity(0.7),
};

// In pixels at an interface scale of 1.
inline constexpr float font_size = 16;
inline constexpr float polygon_edge_width = 1;
inline constexpr float mesh_border_width = 1.7F;
inline constexpr float path_width = 3.6F;
inline constexpr float pin_radius = 10;
/// From a pin's tip up to the middle of its head.
inline constexpr float pin_height = 24;

/// Sets ImGui's colours and measures.
void apply(float scale);

}  // namespace navscope::viewer::theme
