#include <algorithm>
#include <bit>
#include <map>
#include <set>
#include <tuple>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/io/bytes.h"
#include "core/io/detour/detour.h"
#include "core/io/detour/detour_pieces.h"
#include "core/io/detour/detour_tile.h"

namespace navscope {
namespace {

/// By `AreaId`.
using AreaNumbers = std::array<std::uint8_t, area_count>;

/// An area keeps the number that its name has in a tile set that is read. Others take numbers that RecastDemo leaves
/// free, so that they do not come back as water.
AreaNumbers number_areas(const FinishedMesh& finished, std::vector<std::string>& warnings) {
    AreaNumbers numbers{};
    for (std::uint8_t number = 1; number < area_count; ++number) {
        const auto named = std::ranges::find(finished.areas, detour_area(number).name, &Area::name);
        if (named != finished.areas.end()) numbers[named - finished.areas.begin() + 1] = number;
    }
    std::vector<std::string> told;
    std::size_t candidate = detour::demo_areas.size();
    for (std::size_t id = 1; id <= finished.areas.size(); ++id) {
        if (((finished.mesh->areas_used() >> id) & 1U) == 0) continue;
        if (finished.areas[id - 1].name == filtered_area_name) {
            numbers[id] = DetourTile::no_flags;
            continue;
        }
        for (; numbers[id] == 0; ++candidate) {
            const auto number = static_cast<std::uint8_t>(candidate % area_count);
            if (std::ranges::find(numbers, number) == numbers.end()) numbers[id] = number;
        }
        const Area& area = finished.areas[id - 1];
        told.push_back(fmt::format("{} is {} and costs {:g}", area.name, numbers[id], area.cost));
    }
    if (!told.empty()) {
        warnings.push_back(
            fmt::format("A tile set holds the numbers of areas, but not their names or costs. For your "
                        "dtQueryFilter: {}.",
                        fmt::join(told, "; ")));
    }
    return numbers;
}

/// One for each way across: a two-way link has every lane twice.
std::vector<Lane> distinct_lanes(const NavMesh& mesh) {
    std::vector<Lane> lanes;
    std::set<std::tuple<std::uint32_t, PolygonId, PolygonId>> seen;
    for (const Lane& lane : mesh.link_table().lanes) {
        if (mesh.links()[lane.link].link.two_way && seen.contains({lane.link, lane.to, lane.from})) continue;
        if (seen.insert({lane.link, lane.from, lane.to}).second) lanes.push_back(lane);
    }
    return lanes;
}

/// Detour numbers the eight tiles round one from +X towards +Z. Nothing for a tile that is not a neighbour.
std::optional<std::uint8_t> side_towards(TileKey from, TileKey to) {
    constexpr std::array<std::array<std::uint8_t, 3>, 3> sides{
        {{5, 4, 3}, {6, detour::Connection::same_tile, 2}, {7, 0, 1}}};
    if (std::abs(to.x - from.x) > 1 || std::abs(to.z - from.z) > 1) return std::nullopt;
    return sides[to.x - from.x + 1][to.z - from.z + 1];
}

/// The side of its tile that a seam edge lies on.
std::uint8_t side_of(const GridVertex& from, const GridVertex& to) {
    if (from.x == to.x) return to.z > from.z ? 4 : 0;
    return to.x > from.x ? 2 : 6;
}

/// Our tiles, taken `group` by `group` as one of Detour's.
class TileSetWriter {
public:
    TileSetWriter(const FinishedMesh& finished, std::int32_t group)
        : mesh_(*finished.mesh),
          agent_(finished.agent.value_or(AgentType{})),
          group_(group),
          node_scale_(static_cast<float>(1 / finished.cell_size.value_or(0.05))) {
        const Box bounds = mesh_.bounds();
        origin_ = bounds.min;
        width_ = std::max(bounds.size().x, bounds.size().z) + 1;
        if (mesh_.layout().tile_width() == 0) return;
        first_ = {INT32_MAX, INT32_MAX};
        mesh_.for_each_polygon([&](PolygonId polygon) {
            const TileKey key = mesh_.tile(polygon).base().key;
            first_ = {std::min(first_.x, key.x), std::min(first_.z, key.z)};
        });
        const double span = mesh_.layout().tile_width();
        const Vec2 corner = mesh_.layout().origin + Vec2(first_.x, first_.z) * span;
        origin_ = {corner.x, origin_.y, corner.y};
        width_ = span * group;
    }

    void add_pieces(std::span<const DetourPiece> pieces, const AreaNumbers& areas) {
        std::vector<std::uint16_t> numbers;
        for (const DetourPiece& piece : pieces) {
            std::vector<PolygonId>& sources = sources_[key_of(piece.source)];
            sources.push_back(piece.source);
            numbers.push_back(static_cast<std::uint16_t>(sources.size()));
        }
        for (const DetourPiece& piece : pieces) {
            const TileKey key = key_of(piece.source);
            std::vector<std::uint16_t> neighbours(piece.ring.size());
            for (std::size_t i = 0; i < neighbours.size(); ++i) {
                if (piece.neighbours[i] == BaseTile::wall) continue;
                if (piece.neighbours[i] == BaseTile::seam) {
                    neighbours[i] = detour::Polygon::border |
                                    side_of(piece.ring[i], piece.ring[next_in_ring(i, neighbours.size())]);
                    continue;
                }
                const TileKey across = key_of(pieces[piece.neighbours[i]].source);
                const auto border =
                    static_cast<std::uint16_t>(detour::Polygon::border | side_towards(key, across).value_or(0));
                neighbours[i] = across == key ? numbers[piece.neighbours[i]] : border;
                const Vec2 end = piece.ring[next_in_ring(i, neighbours.size())].plan();
                if (across < key && glm::distance(piece.ring[i].plan(), end) < detour::least_border_overlap)
                    ++narrow_portals_;
            }
            const std::uint8_t area = areas[mesh_.area_id(piece.source)];
            if (!tiles_[key].add_polygon(piece.ring, neighbours, area, ground_of(mesh_, piece.source))) ++coarsened_;
        }
    }

    void add_lanes(std::span<const Lane> lanes) {
        constexpr std::uint8_t jump_area = 5;
        for (const Lane& lane : lanes) {
            const std::optional<std::uint8_t> side = side_towards(key_of(lane.from), key_of(lane.to));
            if (!side) {
                long_links_.insert(lane.link);
                continue;
            }
            const Link& link = mesh_.links()[lane.link].link;
            const bool is_jump = link.cost == detour::demo_areas[jump_area].cost;
            if (link.width > 0 || link.enter_cost > 0 || (link.cost != 1 && !is_jump)) plainer_links_.insert(lane.link);
            // Detour looks for the ground within the radius, and floats are coarse far from the origin.
            tiles_[key_of(lane.from)].add_connection({.from = lane.take_off_at(0.5),
                                                      .to = lane.landing_at(0.5),
                                                      .radius = static_cast<float>(std::max(agent_.radius, 0.1)),
                                                      .two_way = link.two_way ? std::uint8_t{1} : std::uint8_t{0},
                                                      .side = *side,
                                                      .user = lane.link},
                                                     is_jump ? jump_area : 0);
            tiles_[key_of(lane.to)].expect_connection();
        }
    }

    [[nodiscard]] bool fits() const {
        return std::ranges::all_of(tiles_, [](const auto& entry) { return entry.second.fits(); });
    }

    void write(DetourTileSet& set) const {
        const auto width = static_cast<float>(width_);
        detour::SetHeader& header = set.header;
        header = {.tiles = count_of(tiles_), .origin = origin_, .tile_width = width, .tile_depth = width};
        header.most_tiles = std::bit_ceil(header.tiles);
        for (const auto& [key, tile] : tiles_)
            header.most_polygons = std::max(header.most_polygons, std::bit_ceil(tile.polygon_count()));
        // A reference is a count of the slot's uses, the slot and the polygon. The first needs 10 bits at least.
        set.has_wide_references = std::countr_zero(header.most_polygons) + std::countr_zero(header.most_tiles) > 22;
        for (const auto& [key, tile] : tiles_) {
            const Vec3 low = origin_ + Vec3{key.x, 0, key.z} * width_;
            set.tiles.push_back(
                {tile.bytes({.x = key.x, .z = key.z, .min = low, .max = low + width_, .node_scale = node_scale_},
                            agent_, set.has_wide_references ? detour::wide_link_size : detour::narrow_link_size),
                 sources_.at(key)});
        }
        if (set.has_wide_references) {
            set.warnings.emplace_back(
                "The mesh is too large for 32-bit references, so it has 64-bit ones: build Detour with DT_POLYREF64.");
        }
        warn(set.warnings);
    }

private:
    [[nodiscard]] TileKey key_of(PolygonId polygon) const {
        if (mesh_.layout().tile_width() == 0) return {};
        const TileKey key = mesh_.tile(polygon).base().key;
        return {(key.x - first_.x) / group_, (key.z - first_.z) / group_};
    }

    void warn(std::vector<std::string>& warnings) const {
        const auto tell = [&](std::size_t count, std::string_view what) {
            if (count > 0) warnings.push_back(fmt::format("{}: {}.", what, count));
        };
        if (group_ > 1) {
            warnings.push_back(
                fmt::format("Detour joins a link only to the next tile, so the tiles are {:.1f} m wide, "
                            "{} times as wide as they were baked.",
                            width_, group_));
        }
        tell(long_links_.size(),
             "Detour joins a link only to the next tile. Links that reach farther, and are left out");
        tell(plainer_links_.size(),
             "A Detour link has no width and no cost of its own, so a wide one is written once for each pair of "
             "polygons that it joins. Links that lose a width or a cost");
        tell(narrow_portals_, "Detour closes a portal between tiles that is under 2 cm wide. Such portals");
        tell(coarsened_,
             "Detour has 255 triangles for a polygon's heights; raise --height-error or lower --tile-size. "
             "Polygons whose heights are made coarser");
    }

    const NavMesh& mesh_;
    AgentType agent_;
    std::int32_t group_;
    /// Recast makes the unit of a tile's tree one cell, which is how a reader learns the cell size.
    float node_scale_;
    TileKey first_;
    Vec3 origin_{0};
    double width_ = 0;
    std::map<TileKey, DetourTile> tiles_;
    std::map<TileKey, std::vector<PolygonId>> sources_;
    std::set<std::uint32_t> long_links_;
    std::set<std::uint32_t> plainer_links_;
    std::size_t narrow_portals_ = 0;
    std::size_t coarsened_ = 0;
};

}  // namespace

Result<DetourTileSet> detour_tile_set(const FinishedMesh& finished) {
    const NavMesh& mesh = *finished.mesh;
    DetourTileSet set;
    const AreaNumbers areas = number_areas(finished, set.warnings);
    const std::vector<Lane> lanes = distinct_lanes(mesh);
    std::int32_t longest = 1;
    for (const Lane& lane : lanes) {
        const TileKey from = mesh.tile(lane.from).base().key;
        const TileKey to = mesh.tile(lane.to).base().key;
        longest = std::max({longest, std::abs(to.x - from.x), std::abs(to.z - from.z)});
    }
    for (std::int32_t group = longest; group > 0; group /= 2) {
        TileSetWriter writer(finished, group);
        writer.add_pieces(cut_for_detour(mesh, group == 1 && mesh.layout().is_off_lattice()), areas);
        writer.add_lanes(lanes);
        if (!writer.fits()) continue;
        writer.write(set);
        return set;
    }
    return fail(
        "a tile is over Detour's limit of 32767 polygons or 65534 vertices; bake the level with a lower "
        "--tile-size, or write another format");
}

Result<EncodedMesh> encode_detour(const FinishedMesh& finished) {
    return detour_tile_set(finished).map([](DetourTileSet&& set) {
        EncodedMesh encoded{.warnings = std::move(set.warnings)};
        append_values(encoded.bytes, set.header);
        const int polygon_bits = std::countr_zero(set.header.most_polygons);
        const int bits = polygon_bits + std::countr_zero(set.header.most_tiles);
        for (std::uint32_t slot = 0; slot < set.tiles.size(); ++slot) {
            const std::string& data = set.tiles[slot].bytes;
            if (set.has_wide_references) {
                append_values(encoded.bytes, std::uint64_t{1} << 48U | std::uint64_t{slot} << 20U, count_of(data), 0U);
            } else {
                append_values(encoded.bytes, 1U << bits | slot << polygon_bits, count_of(data));
            }
            encoded.bytes += data;
        }
        return encoded;
    });
}

}  // namespace navscope
