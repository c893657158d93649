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
    /// What the shadow map depends on, besides the level.
    struct ShadowCasters {
        Box box;
        double cut_height = 0;
        std::vector<bool> hidden;

        bool operator==(const ShadowCasters&) const = default;
    };

    void upload(const Level& level);
    void draw_shadow_map(const Picture& picture);
    /// All that are visible, but for `skipped`.
    void draw_objects(const Visibility& visibility, std::optional<std::uint32_t> skipped) const;
    void draw_objects(std::size_t first, std::size_t end) const;

    Program program_{"level"};
    Program shadow_program_{"shadow"};
    std::shared_ptr<const Level> level_;
    VertexBuffer vertices_;
    /// By object, and one more for the end.
    std::vector<std::size_t> first_vertex_;

    Texture shadow_map_;
    Framebuffer shadow_framebuffer_;
    std::optional<ShadowCasters> casters_;
    glm::dmat4 shadow_from_level_{1};
    double shadow_texel_ = 0;
};

}  // namespace navscope::viewer
