#include "tests/support/detour_bytes.h"

#include <cstring>

#include "core/io/bytes.h"

namespace navscope {

std::string edited_tile_set(std::string bytes,
                            const std::function<void(detour::TileHeader&, detour::Polygon&)>& edit_polygon,
                            const std::function<void(detour::Connection&)>& edit_connection) {
    const auto edit_at = [&]<class Record>(std::size_t place, Record record, const auto& edit) {
        std::memcpy(static_cast<void*>(&record), bytes.data() + place, sizeof record);
        edit(record);
        std::memcpy(bytes.data() + place, &record, sizeof record);
    };
    for (std::size_t place = sizeof(detour::SetHeader); place < bytes.size();) {
        ByteReader reader(std::string_view(bytes).substr(place + 4));
        const auto size = reader.take<std::uint32_t>();
        const auto header = reader.take<detour::TileHeader>();
        detour::TileHeader edited = header;
        const std::size_t polygons = place + 8 + sizeof header + header.vertices * sizeof(glm::vec3);
        for (std::size_t i = 0; edit_polygon && i < header.polygons; ++i) {
            edit_at(polygons + i * sizeof(detour::Polygon), detour::Polygon{},
                    [&](detour::Polygon& polygon) { edit_polygon(edited = header, polygon); });
        }
        std::memcpy(bytes.data() + place + 8, &edited, sizeof edited);
        place += 8 + size;
        for (std::size_t i = 1; edit_connection && i <= header.connections; ++i)
            edit_at(place - i * sizeof(detour::Connection), detour::Connection{}, edit_connection);
    }
    return bytes;
}

}  // namespace navscope
