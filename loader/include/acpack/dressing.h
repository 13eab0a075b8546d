/* From clothes to an appearance, in memory that the caller owns. Nothing here allocates.
 *
 * An outfit is what a server sends for a creature, or what acp_wear makes of clothing tables.
 * acp_dress turns it into the swaps of an acp_appearance, and names the dyed textures that those need. */
#ifndef ACPACK_DRESSING_H
#define ACPACK_DRESSING_H

#include "acpack/draw_list.h"
#include "acpack/textures.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Three arrays of the caller's, each with `capacity` entries. Later entries win over earlier ones.
 * An id may lack its top byte, as the packed ids of a server do. */
typedef struct acp_outfit {
    acp_part_swap *part_swaps;
    acp_texture_swap *texture_swaps;
    acp_palette_range *ranges;
    uint32_t capacity; /* only acp_wear reads it */
    uint32_t part_swap_count, texture_swap_count, range_count;
    uint32_t palette_id; /* ranges dye the parts whose first paletted texture has it; 0 for every part */
} acp_outfit;

enum { ACP_MAX_SHADES = 4 };

typedef struct acp_garment {
    uint32_t clothing_id;
    uint32_t template_key; /* 0 leaves it undyed */
    uint32_t shade_count;  /* further dyes take the last shade, or 0 if there is none */
    uint32_t reserved;
    double shades[ACP_MAX_SHADES]; /* in 0..1 */
} acp_garment;

/* Adds a garment's swaps and ranges to an outfit. `*fits` gets 0, and nothing is added, if the clothing table
 * has nothing for this setup. Fails as acp_find_clothing does, with ACP_BAD_ARGUMENT for too many shades, or
 * with ACP_TOO_SMALL: then the counts are those that the arrays must hold. Put them back to try again. */
ACP_API acp_result acp_wear(const acp_pack *pack, uint32_t setup_id, const acp_garment *garment,
                            acp_outfit *outfit, uint32_t *fits);

/* A texture as an outfit colours it. Its texels are those of acp_read_texture with `options`, to which you
 * may add flags and alignments. */
typedef struct acp_dyed_texture {
    uint64_t key; /* a hash of the id and the overrides, the same in every run: cache the texture under it */
    uint32_t texture_id;
    acp_read_options options; /* with ACP_READ_CLIP_MAP if that is the variant drawn; the key is the same */
} acp_dyed_texture;

typedef struct acp_dressing {
    /* Set by the caller: two arrays of `capacity` entries, which the appearance will point to. */
    acp_part_swap *part_swaps;
    acp_texture_swap *texture_swaps;
    uint32_t capacity;
    /* Called for each use of a dyed texture, which is valid only during the call. Returns your own number
     * for the key, from 1 to ACP_TEXTURE_NUMBER, which comes back in texture keys with ACP_TEXTURE_OWN.
     * 0 leaves that texture undyed, and NULL all of them. */
    uint32_t (*handle_for)(void *context, const acp_dyed_texture *dyed);
    void *context;

    /* Set by acp_dress, with no pose. Swaps ascend by part, and none overrides another.
     * With ACP_TOO_SMALL, each count is enough for its array. */
    acp_appearance appearance;
} acp_dressing;

enum { ACP_MAX_RANGES = 256 }; /* a server sends at most 255 */

/* Dresses a setup, or a mesh as its one part. Call it when the outfit changes, not in every frame.
 * Ranges whose palette the pack lacks are skipped. Fails as acp_find_setup does, with ACP_TOO_SMALL, or
 * with ACP_BAD_ARGUMENT for more than ACP_MAX_RANGES ranges or a handle that is too large. */
ACP_API acp_result acp_dress(const acp_pack *pack, uint32_t model_id, const acp_outfit *outfit,
                             acp_dressing *dressing);

#ifdef __cplusplus
}
#endif

#endif
