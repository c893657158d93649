#include "app/viewer/render/mesh_renderer.h"

#include <cstring>
#include <utility>

#include "app/viewer/overlays/overlays.h"
#include "core/base/hash.h"

namespace navscope::viewer {
namespace {

/// The tile's shape, and which of its edges its neighbours have turned into portals.
std::uint64_t look_of(const Tile& tile) {
    Hasher hasher;
    hasher.add(tile.shape->hash());
    for (const Edge& edge : tile.edges) hasher.add(edge.from.x, edge.from.z, edge.is_wall());
    return hasher.value();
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
    const std::shared_ptr<const NavMesh> last = std::exchange(mesh_, mesh);
    looks_.resize(mesh ? mesh->tiles().size() : 0);
    auto earlier = std::exchange(tiles_, {});
    in_order_.clear();
    for (std::uint32_t slot = 0; mesh && slot < mesh->tiles().size(); ++slot) {
        const Tile& tile = *mesh->tiles()[slot];
        if (tile.polygon_count() == 0) continue;
        if (!last || slot >= last->tiles().size() || last->tiles()[slot] != &tile) looks_[slot] = look_of(tile);
        const std::uint64_t look = looks_[slot];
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

void MeshRenderer::upload_colours(const std::vector<Colour>& colours) {
    const std::size_t bytes = std::span(colours).size_bytes();
    // Bound in any case: a buffer does not exist until it has been.
    glBindBuffer(GL_TEXTURE_BUFFER, colours_.name());
    if (colours.size() == uploaded_colours_.size() &&
        (bytes == 0 || std::memcmp(colours.data(), uploaded_colours_.data(), bytes) == 0))
        return;
    glBufferData(GL_TEXTURE_BUFFER, static_cast<GLsizeiptr>(bytes), colours.data(), GL_STREAM_DRAW);
    uploaded_colours_ = colours;
}

void MeshRenderer::draw(const Picture& picture, const Program& line_program) {
    if (picture.mesh != mesh_) adopt(picture.mesh);
    const std::vector<Colour>& colours = picture.shapes.polygon_colours;
    std::vector<const UploadedTile*> seen;
    for (const UploadedTile* tile : in_order_) {
        const Box raised{tile->bounds.min, tile->bounds.max + Vec3{0, picture.lift, 0}};
        if (!colours.empty() && picture.projection.may_see(raised)) seen.push_back(tile);
    }

    upload_colours(colours);
    glBindTexture(GL_TEXTURE_BUFFER, colour_table_.name());
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA8, colours_.name());
    picture.use(program_);
    const auto set_origin = [&](GLint uniform, const VertexBuffer& vertices) {
        const glm::vec3 from_eye(vertices.origin() - picture.projection.eye());
        glUniform3f(uniform, from_eye.x, from_eye.y, from_eye.z);
    };
    const GLint origin = program_.location("origin");
    const GLint first_polygon = program_.location("first_polygon");
    for (const UploadedTile* tile : seen) {
        set_origin(origin, tile->triangles);
        glUniform1i(first_polygon, static_cast<GLint>(tile->first_polygon));
        tile->triangles.draw(GL_TRIANGLES);
    }

    glDisable(GL_CLIP_DISTANCE0);
    picture.use(line_program);
    line_program.set("opacity", 1.0);
    line_program.set("ignore_cut", false);
    const GLint line_origin = line_program.location("origin");
    for (const UploadedTile* tile : seen) {
        set_origin(line_origin, tile->lines);
        tile->lines.draw(GL_LINES);
    }
}

}  // namespace navscope::viewer
