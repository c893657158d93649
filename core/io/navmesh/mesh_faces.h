#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/base/result.h"
#include "core/io/navmesh/file_space.h"
#include "core/project/finished_mesh.h"
#include "core/scene/scene.h"

namespace navscope {

/// Another tool's mesh as its file lists it: in its own units, and not joined yet.
struct MeshFaces {
    struct FaceLink {
        /// Among the scene's vertices, so that they are transformed with the rest.
        std::uint32_t from = 0;
        std::uint32_t to = 0;
        bool two_way = true;
        double cost = 1;
        double enter_cost = 0;
        /// With lengths in the file's units.
        LinkRejection rejection;
        Link::Origin origin = Link::Origin::placed;
        /// An end that is within this distance of the mesh is moved onto it.
        double snap_radius = 0;
    };

    /// What Detour or Unity says of a face beyond its shape. Vertices are the scene's.
    struct Detail {
        /// Here `seam` is an edge that joins whichever such edge it overlaps, and a neighbour is a face.
        std::vector<BaseTile::Corner> ring;
        std::vector<Triangle> triangles;
        TileKey tile;
    };

    /// Two faces that Godot connects, with a short way from one into the other, for where they share no edge.
    struct Contact {
        std::array<std::uint32_t, 2> faces{};
        /// Among the scene's vertices.
        std::array<std::uint32_t, 2> ends{};
        /// 0 where the faces meet only at a point, or their edges do not face each other.
        double width = 0;
    };

    /// What Godot says of faces beyond their shapes.
    struct Regions {
        struct Region {
            double travel_cost = 1;
            double enter_cost = 0;
            bool is_filtered_out = false;
        };

        std::vector<Region> list;
        /// By face.
        std::vector<std::uint32_t> region_of;
        std::vector<Contact> contacts;
        double link_radius = 0;
    };

    /// The areas, the agent and the warnings. Its mesh is not set.
    FinishedMesh about;
    /// A triangle's part is its area.
    Scene scene;
    std::vector<FaceLink> links;
    /// Detour's, by face. With neither these nor `regions`, faces join wherever they meet within the agent's step.
    std::vector<Detail> details;
    /// Where Detour's tiles lie, in the file's units.
    TileLayout layout;
    std::optional<Regions> regions;

    /// Corners are among the scene's vertices.
    void add_face(std::span<const std::uint32_t> corners, AreaId area);
    /// A convex polygon of a tile, as Detour has them.
    void add_tile_polygon(Detail detail, AreaId area);
    /// Adds the area when it is new. Fails when there are too many areas.
    [[nodiscard]] Result<AreaId> area_named(std::string_view name, double cost = 1);
};

/// For a link with these flags or layers; no rejection when it passes the filter.
[[nodiscard]] LinkRejection rejection_by(const FlagFilter& filter, std::uint32_t flags, const FinishedMesh& about);

[[nodiscard]] Result<FinishedMesh> join_faces(MeshFaces faces, const ImportTransform& transform);

/// The same mesh in other units or mirrored, with Y up. Its tiles stay tiles.
[[nodiscard]] Result<FinishedMesh> in_file_space(const FinishedMesh& finished, const FileSpace& space);

/// The mesh as it lies on the ground, with a part for each area, for showing one that has no level.
[[nodiscard]] Scene scene_of_mesh(const FinishedMesh& finished);

}  // namespace navscope
