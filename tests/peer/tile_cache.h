#pragma once

#include <memory>

#include "tests/peer/recast_bake.h"

namespace navscope {

/// DetourTileCache with one box in it. Its layers are kept uncompressed, which is the quickest that it can be.
class PeerTileCache {
public:
    PeerTileCache(const RecastScene& scene, const AgentType& agent, const BakeSettings& settings);
    PeerTileCache(const PeerTileCache&) = delete;
    PeerTileCache& operator=(const PeerTileCache&) = delete;
    ~PeerTileCache();

    /// Takes the box from where it was, and returns when the mesh is up to date.
    void move_box(const Box& box);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace navscope
