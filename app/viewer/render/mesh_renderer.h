#pragma once

#include <cstdint>
#include <memory>
#include <unordered_map>
#include <vector>

#include "app/viewer/render/picture.h"
#include "app/viewer/render/program.h"
#include "app/viewer/render/vertex_buffer.h"

namespace navscope::viewer {

/// Draws the navmesh tile by tile. A tile is uploaded once and kept for as long as meshes have one like it. Polygons
/// take their colours from a table, so colouring them anew uploads no geometry.
class MeshRenderer {
public:
    /// Expects the cut-away plane enabled. Leaves it disabled, and `line_program` in use.
    void draw(const Picture& picture, const Program& line_program);

    /// Since the window opened.
    [[nodiscard]] std::size_t tiles_uploaded() const { return tiles_uploaded_; }

private:
    struct UploadedTile {
        VertexBuffer triangles;
        VertexBuffer lines;
        Box bounds;
        std::uint32_t first_polygon = 0;
    };

    void adopt(const std::shared_ptr<const NavMesh>& mesh);
    void upload_colours(const std::vector<Colour>& colours);
    [[nodiscard]] static UploadedTile upload(const NavMesh& mesh, std::uint32_t slot);

    Program program_{"mesh"};
    std::shared_ptr<const NavMesh> mesh_;
    /// By a hash of what the tile looks like.
    std::unordered_map<std::uint64_t, UploadedTile> tiles_;
    /// In the mesh's order, so that the picture does not depend on earlier meshes.
    std::vector<const UploadedTile*> in_order_;
    std::size_t tiles_uploaded_ = 0;
    /// By slot of `mesh_`, so that a tile that the next mesh shares is not hashed again.
    std::vector<std::uint64_t> looks_;
    std::vector<Colour> uploaded_colours_;
    Buffer colours_;
    Texture colour_table_;
};

}  // namespace navscope::viewer
