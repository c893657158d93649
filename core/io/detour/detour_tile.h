#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "core/bake/settings.h"
#include "core/io/detour/detour_layout.h"
#include "core/io/navmesh/height_detail.h"

namespace navscope {

/// The data of one Detour tile, as it is put together.
class DetourTile {
public:
    /// In place of an area's number: plain ground that no filter passes.
    static constexpr std::uint8_t no_flags = 0xff;

    /// `neighbours` are as `detour::Polygon` has them. Returns false when the ground had to be made coarser.
    bool add_polygon(std::span<const GridVertex> ring, std::span<const std::uint16_t> neighbours, std::uint8_t area,
                     std::span<const GroundTriangle> ground);
    /// Once all polygons are in.
    void add_connection(detour::Connection connection, std::uint8_t area);
    /// Makes room for a connection of another tile that ends here.
    void expect_connection() { ++link_slots_; }

    [[nodiscard]] std::uint32_t polygon_count() const { return count_of(polygons_); }
    /// Whether its vertices and polygons can all be numbered.
    [[nodiscard]] bool fits() const;

    /// `header` has the tile's place, the corners of its square and the finest scale for its nodes; the rest is filled
    /// in.
    [[nodiscard]] std::string bytes(detour::TileHeader header, const AgentType& agent, std::size_t link_size) const;

private:
    bool add_heights(std::span<const GridVertex> ring, std::span<const GroundTriangle> ground);

    std::vector<glm::vec3> vertices_;
    std::map<GridVertex, std::uint16_t> numbers_;
    std::vector<detour::Polygon> polygons_;
    /// By ground polygon, heights included.
    std::vector<Box> boxes_;
    std::vector<detour::Detail> details_;
    std::vector<glm::vec3> detail_vertices_;
    std::vector<detour::DetailTriangle> detail_triangles_;
    std::vector<detour::Connection> connections_;
    std::uint32_t link_slots_ = 0;
};

}  // namespace navscope
