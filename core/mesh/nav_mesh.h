#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/mesh/barriers.h"
#include "core/mesh/islands.h"
#include "core/mesh/link_table.h"
#include "core/mesh/tile.h"
#include "core/mesh/tile_tree.h"

namespace navscope {

/// A place on the mesh. Floors stack, so the point alone does not say where it is.
struct MeshPoint {
    PolygonId polygon;
    Vec3 point{0};
};

struct TileLayout {
    /// A tile's side in grid units, for tiles on our lattice; 0 for any other mesh.
    std::int32_t span = 0;
    /// Edges on a seam join when their heights are within this many metres.
    double seam_tolerance = 0;
    /// For Detour's tiles: the low corner of tile (0, 0), and a tile's side, in metres. A mesh with neither a span nor
    /// a width is one tile of any size.
    Vec2 origin{0};
    double width = 0;

    [[nodiscard]] bool is_off_lattice() const { return width > 0; }
    /// In metres, for either kind of tile; 0 for one tile of any size.
    [[nodiscard]] double tile_width() const { return is_off_lattice() ? width : span * grid_unit; }
    /// The tile's lowest X and Z in metres, rounded to the grid. Seams lie exactly on the lines through these corners.
    [[nodiscard]] Vec2 corner_of(TileKey key) const {
        return glm::floor((origin + Vec2(key.x, key.z) * tile_width()) * grid_units_per_metre + 0.5) * grid_unit;
    }
    /// Whether the edge of a polygon of that tile runs along the tile's border, as a seam does.
    [[nodiscard]] bool is_on_border(TileKey key, const GridVertex& from, const GridVertex& to) const;

    bool operator==(const TileLayout&) const = default;
};

/// An immutable snapshot of convex polygons in tiles. Safe to read from any number of threads.
class NavMesh {
public:
    using Shapes = std::vector<std::shared_ptr<const TileShape>>;

    NavMesh() = default;
    NavMesh(TileLayout layout, std::vector<BaseTile> tiles);

    /// A new snapshot in which `changed` replace the tiles with their keys or are added; a tile with no polygons
    /// removes its own. Only these and their neighbours are stitched again, and all other tiles are shared.
    [[nodiscard]] NavMesh with_tiles(std::vector<BaseTile> changed) const;

    /// `with_tiles` for the tiles of a mesh with another layout. No tile that has a seam may be left unchanged.
    [[nodiscard]] NavMesh with_tiles(std::vector<BaseTile> changed, const TileLayout& layout) const;
    /// A new snapshot with these links in place of its own. Links attach again whenever tiles change.
    [[nodiscard]] NavMesh with_links(std::span<const Link> links) const;
    /// The same, with these barriers in place of its own.
    [[nodiscard]] NavMesh with_links(std::span<const Link> links, Barriers barriers) const;

    /// `with_tiles` for tiles that have been carved. `holes` replace the mesh's own, and `moved` has the bounds of each
    /// hole that came or went.
    [[nodiscard]] NavMesh with_holes(Shapes changed, std::vector<CarvedHole> holes, std::span<const Box> moved) const;

    [[nodiscard]] const Barriers& barriers() const { return barriers_; }
    [[nodiscard]] const TileLayout& layout() const { return layout_; }
    /// By `PolygonId::tile`. A tile that has been removed keeps its slot, with no polygons. They last as long as the
    /// snapshot or a copy of it.
    [[nodiscard]] std::span<const Tile* const> tiles() const { return tiles_; }
    [[nodiscard]] const Tile& tile(PolygonId id) const { return *tiles_[id.tile]; }
    /// The slot of the tile with this key, or `no_index`.
    [[nodiscard]] std::uint32_t find_tile(TileKey key) const { return tile_tree_.find(key); }

    [[nodiscard]] std::uint32_t polygon_count() const { return first_polygon_.back(); }
    /// Polygons are numbered from 0 without gaps: this is the number that users see, and an index for side tables.
    [[nodiscard]] std::uint32_t number(PolygonId id) const { return first_polygon_[id.tile] + id.index; }
    [[nodiscard]] PolygonId polygon(std::uint32_t number) const;

    /// Edges are numbered likewise; a portal has a number on each side. `edge` is a place in `edges(id)`.
    [[nodiscard]] std::uint32_t edge_count() const { return first_edge_.back(); }
    [[nodiscard]] std::uint32_t edge_number(PolygonId id, std::size_t edge) const {
        return first_edge_[id.tile] + tile(id).first_edge[id.index] + static_cast<std::uint32_t>(edge);
    }

    template <class Visit>
    void for_each_polygon(Visit&& visit) const {
        for (std::uint32_t slot = 0; slot < tiles_.size(); ++slot) {
            for (std::uint32_t index = 0; index < tiles_[slot]->polygon_count(); ++index) visit(PolygonId{slot, index});
        }
    }

    /// Calls `visit(polygon)` for every polygon whose bounds overlap `box`.
    template <class Visit>
    void for_each_polygon_in(const Box& box, Visit&& visit) const {
        for_each_polygon_by([&](const Box& other) { return other.overlaps(box) ? 0.0 : 1.0; }, 0.0, visit);
    }

    /// Calls `visit(polygon)` for every polygon with `measure(bounds) <= limit`, roughly in rising order. `visit` may
    /// lower the variable that `limit` refers to.
    template <class Measure, class Visit>
    void for_each_polygon_by(Measure&& measure, const double& limit, Visit&& visit) const {
        tile_tree_.nearest_first(measure, limit, [&](std::uint32_t slot) {
            const TileShape& shape = *tiles_[slot]->shape;
            shape.tree.nearest_first(measure, limit, [&](std::uint32_t index) {
                if (measure(shape.boxes[index]) <= limit) visit(PolygonId{slot, index});
            });
        });
    }

    /// Counter-clockwise seen from above.
    [[nodiscard]] std::span<const Edge> edges(PolygonId id) const { return tile(id).edges_of(id.index); }
    /// The polygon as it lies on the ground, as indexes into `tile(id).base().vertices`.
    [[nodiscard]] std::span<const Triangle> triangles(PolygonId id) const {
        const BaseTile& base = tile(id).base();
        return base.triangles_of(base.polygons[id.index]);
    }
    [[nodiscard]] const Box& bounds(PolygonId id) const { return tile(id).shape->boxes[id.index]; }
    [[nodiscard]] double area(PolygonId id) const;
    [[nodiscard]] AreaId area_id(PolygonId id) const { return tile(id).base().polygons[id.index].area; }
    /// A bit for each area that some polygon has.
    [[nodiscard]] std::uint64_t areas_used() const { return tile_tree_.areas_used(); }
    /// Edges count as inside.
    [[nodiscard]] bool contains(PolygonId id, Vec2 point) const;
    /// `point`, which is on the polygon or very near it, at the height of the ground.
    [[nodiscard]] Vec3 on_ground(PolygonId id, Vec2 point) const;
    /// The centre of the polygon's area, on the ground.
    [[nodiscard]] Vec3 centre(PolygonId id) const;

    [[nodiscard]] const LinkTable& link_table() const { return links_; }
    [[nodiscard]] std::span<const PlacedLink> links() const { return links_.links; }
    [[nodiscard]] std::span<const Lane> lanes_from(PolygonId id) const {
        return std::ranges::equal_range(links_.lanes, id, {}, &Lane::from);
    }

    /// An island is a set of polygons that are joined by portals; links play no part. They are numbered from the
    /// largest down.
    [[nodiscard]] std::uint32_t island(PolygonId id) const {
        return islands_.of_piece(id.tile, tile(id).shape->piece_of[id.index]);
    }
    [[nodiscard]] std::uint32_t island_count() const { return islands_.count(); }
    [[nodiscard]] double island_area(std::uint32_t island) const { return islands_.area(island); }

    [[nodiscard]] Box bounds() const { return tile_tree_.bounds(); }
    /// In square metres, seen from above.
    [[nodiscard]] double area() const;
    /// Of the geometry, the areas and the usable links, whatever the order in which tiles were added.
    [[nodiscard]] std::uint64_t hash() const;

private:
    class Change;

    NavMesh(const NavMesh& earlier, Shapes changed, const TileLayout& layout, Barriers barriers,
            std::span<const Box> moved_holes);

    TileLayout layout_;
    TileTree tile_tree_;
    /// These three are by slot. They are plain arrays, because searches read them at every step.
    std::vector<const Tile*> tiles_;
    std::vector<std::uint32_t> first_polygon_{0};
    std::vector<std::uint32_t> first_edge_{0};
    /// The keys of the tiles that have no polygons. Sorted.
    std::vector<TileKey> vacant_;
    Islands islands_;
    Barriers barriers_;
    LinkTable links_;
};

}  // namespace navscope
