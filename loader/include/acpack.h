/* libacpack: reads a baked Asheron's Call pack where it lies.
 *
 * Lifetime   Every pointer in a view leads into the pack, and is valid until acp_close.
 * Threads    Any number of threads may use one pack at once. Only acp_close needs it alone.
 *            The first acp_prefetch_* or acp_create_world starts one thread, which passes hints
 *            to the system until acp_close.
 * Memory     Only acp_open, acp_open_memory, acp_verify, acp_create_decoder, acp_create_world and
 *            acp_paint_ground allocate, as do a texture read that is given no decoder, a ground
 *            layer that has to be stretched, and the start of that thread.
 * Damage     Bytes are checked against their checksums on first use, and every range and index
 *            before it is handed out, so a call gives the right answer or ACP_DAMAGED. The one thing
 *            that cannot be caught is a pack cut short or rewritten in place while it is mapped.
 *            The baker never does that.
 * Results    A view is meaningful only after ACP_OK.
 * Options    A struct that starts with `struct_size` may grow in a later release. Zero it, set that field
 *            to its sizeof, and then set what you need: zero is the default of every other field.
 */
#ifndef ACPACK_H
#define ACPACK_H

#include "acpack/assets.h"
#include "acpack/cell_queries.h"
#include "acpack/draw_list.h"
#include "acpack/dressing.h"
#include "acpack/effects.h"
#include "acpack/frames.h"
#include "acpack/light.h"
#include "acpack/motion.h"
#include "acpack/motion_assets.h"
#include "acpack/outdoors.h"
#include "acpack/pack.h"
#include "acpack/particles.h"
#include "acpack/pipelines.h"
#include "acpack/queries.h"
#include "acpack/scene_assets.h"
#include "acpack/shading.h"
#include "acpack/sky.h"
#include "acpack/textures.h"
#include "acpack/world.h"

#endif
