#pragma once

#include "core/geometry/vector.h"
#include "core/scene/import_transform.h"

namespace navscope {

/// The units and axes of a file that is written: mirror, then turn the up axis, then scale. That is the reverse of an
/// `ImportTransform`.
struct FileSpace {
    double units_per_metre = 1;
    UpAxis up = UpAxis::y;
    Mirror mirror = Mirror::none;

    [[nodiscard]] bool mirrors() const { return mirror != Mirror::none; }

    [[nodiscard]] Vec3 point(Vec3 metres) const {
        if (mirrors()) metres[mirror == Mirror::x ? 0 : 2] *= -1;
        return (up == UpAxis::z ? Vec3{metres.x, -metres.z, metres.y} : metres) * units_per_metre + 0.0;
    }

    bool operator==(const FileSpace&) const = default;
};

}  // namespace navscope
