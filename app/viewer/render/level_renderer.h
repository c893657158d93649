#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "app/viewer/render/picture.h"
#include "app/viewer/render/program.h"
#include "app/viewer/render/vertex_buffer.h"

namespace navscope::viewer {

class LevelRenderer {
public:
    LevelRenderer();

    /// Uploads a new level and redraws the shadow map if need be, which leaves another framebuffer bound.
    void prepare(const Picture& picture);
    void draw(const Picture& picture) const;

private:
    /// What the shadow map depends on, besides the solids.
    struct ShadowCasters {
        Box box;
        double cut_height = 0;
        std::vector<bool> hidden;
        std::set<ItemId> hidden_items;

        bool operator==(const ShadowCasters&) const = default;
    };

    /// The level or the blocks, as the GPU has them.
    struct Solids {
        std::shared_ptr<const Level> level;
        VertexBuffer vertices;
        /// By object, and one more for the end.
        std::vector<std::size_t> first_vertex;

        void upload(const std::shared_ptr<const Level>& from, const Vec3& origin);
        /// Gives `program`, unless it is null, the colour of each object.
        void draw(const std::vector<Colour>& colours, const Program* program) const;
    };

    void draw_shadow_map(const Picture& picture);

    Program program_{"level"};
    Program shadow_program_{"shadow"};
    /// Of both sets of vertices.
    Vec3 origin_{0};
    Solids level_;
    Solids blocks_;

    Texture shadow_map_;
    Framebuffer shadow_framebuffer_;
    std::optional<ShadowCasters> casters_;
    glm::dmat4 shadow_from_level_{1};
    double shadow_texel_ = 0;
};

}  // namespace navscope::viewer
