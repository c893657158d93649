#include "app/viewer/render/mesh_renderer.h"

#include <utility>

#include "app/viewer/overlays/overlays.h"

namespace navscope::viewer {
namespace {

/// The tile's shape, and which of its edges its neighbours have turned into portals.
std::uint64_t look_of(const Tile& tile) {
    std::uint64_t hash = tile.shape->hash;
    for (const Edge& edge : tile.edges) {
        for (const std::int32_t value : {edge.from.x, edge.from.z, edge.is_wall() ? 1 : 0}) {
            hash = (hash ^ static_cast<std::uint32_t>(value)) * 0x100000001b3;
        }
    }
    return hash;
}

}  // namespace

MeshRenderer::UploadedTile MeshRenderer::upload(const NavMesh& mesh, std::uint32_t slot) {
    struct Vertex {
        glm::vec3 position;
        float polygon;
    };
    const Tile& tile = *mesh.tiles()[slot];
    UploadedTile uploaded{.bounds = tile.shape->tree.bounds()};
    const Vec3 origin = uploaded.bounds.centre();
    std::vector<Vertex> vertices;
    for (PolygonId id{slot, 0}; id.index < tile.polygon_count(); ++id.index) {
        for (const Triangle& triangle : mesh.triangles(id)) {
            for (const std::uint32_t vertex : triangle) {
                vertices.push_back({tile.base().vertices[vertex].metres() - origin, static_cast<float>(id.index)});
            }
        }
    }
    uploaded.triangles.upload(origin, vertices, {{3}, {1, GL_FLOAT, offsetof(Vertex, polygon)}});
    uploaded.lines.upload_lines(origin, tile_lines(mesh, slot));
    return uploaded;
}

void MeshRenderer::adopt(const std::shared_ptr<const NavMesh>& mesh) {
    mesh_ = mesh;
    auto earlier = std::exchange(tiles_, {});
    in_order_.clear();
    for (std::uint32_t slot = 0; mesh && slot < mesh->tiles().size(); ++slot) {
        const Tile& tile = *mesh->tiles()[slot];
        if (tile.polygon_count() == 0) continue;
        const std::uint64_t look = look_of(tile);
        if (auto kept = earlier.extract(look)) {
            tiles_.insert(std::move(kept));
        } else {
            tiles_.emplace(look, upload(*mesh, slot));
            ++tiles_uploaded_;
        }
        UploadedTile& uploaded = tiles_.at(look);
        uploaded.first_polygon = mesh->number({slot, 0});
        in_order_.push_back(&uploaded);
    }
}

void MeshRenderer::draw(const Picture& picture, const Program& line_program) {
    if (picture.mesh != mesh_) adopt(picture.mesh);
    const std::vector<Colour>& colours = picture.shapes.polygon_colours;
    std::vector<const UploadedTile*> seen;
    for (const UploadedTile* tile : in_order_) {
        const Box raised{tile->bounds.min, tile->bounds.max + Vec3{0, picture.lift, 0}};
        if (!colours.empty() && picture.projection.may_see(raised)) seen.push_back(tile);
    }

    glBindBuffer(GL_TEXTURE_BUFFER, colours_.name());
    glBufferData(GL_TEXTURE_BUFFER, static_cast<GLsizeiptr>(std::span(colours).size_bytes()), colours.data(),
                 GL_STREAM_DRAW);
    glBindTexture(GL_TEXTURE_BUFFER, colour_table_.name());
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA8, colours_.name());
    picture.use(program_);
    for (const UploadedTile* tile : seen) {
        program_.set("origin", tile->triangles.origin() - picture.projection.eye());
        program_.set("first_polygon", static_cast<int>(tile->first_polygon));
        tile->triangles.draw(GL_TRIANGLES);
    }

    glDisable(GL_CLIP_DISTANCE0);
    picture.use(line_program);
    line_program.set("opacity", 1.0);
    line_program.set("ignore_cut", false);
    for (const UploadedTile* tile : seen) {
        line_program.set("origin", tile->lines.origin() - picture.projection.eye());
        tile->lines.draw(GL_LINES);
    }
}

}  // namespace navscope::viewer
