/* Encoding pictures is most of the work of a large export, so it is put off and then done on every core. */
#ifndef CLI_EXPORT_IMAGE_H
#define CLI_EXPORT_IMAGE_H

#include "cli/export/gltf.h"

/* A texture with PICTURE_* changes. Each is added once. Returns its index. */
int add_image(gltf *scene, uint32_t texture_id, uint32_t changes);

/* Gives the images their bytes. Call it once, before gltf_finish. */
void encode_images(gltf *scene);

#endif
