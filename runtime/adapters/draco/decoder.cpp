#include "adapters/draco/decoder.h"

#include <draco/compression/decode.h>

bool gait_draco_decode(const uint8_t *bytes, size_t size, uint32_t position_id, gait_draco_mesh *mesh) try {
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char *>(bytes), size);
    draco::Mesh decoded;
    if (!draco::Decoder().DecodeBufferToGeometry(&buffer, &decoded).ok()) {
        return false;
    }
    const int32_t attribute = decoded.GetAttributeIdByUniqueId(position_id);
    if (attribute < 0) {
        return false;
    }
    draco::PointAttribute *positions = decoded.attribute(attribute);
    positions->set_normalized(false);
    const uint32_t point_count = decoded.num_points(), corner_count = 3 * decoded.num_faces();
    *mesh = {new float[point_count][3], nullptr, point_count, corner_count};
    mesh->corners = new uint32_t[corner_count];
    for (uint32_t i = 0; i < corner_count; i++) {
        mesh->corners[i] = decoded.face(draco::FaceIndex(i / 3))[i % 3].value();
    }
    for (uint32_t i = 0; i < point_count; i++) {
        if (!positions->ConvertValue<float, 3>(positions->mapped_index(draco::PointIndex(i)), mesh->points[i])) {
            return false;
        }
    }
    return true;
} catch (const std::exception &) {
    return false;
}

void gait_draco_free(gait_draco_mesh *mesh) {
    delete[] mesh->points;
    delete[] mesh->corners;
}
