#include "loader/world/pieces.h"

void acp_init_instance(acp_instance *instance, uint32_t kind, uint32_t id) {
    *instance = (acp_instance){.transform = transform_identity(), .kind = kind, .id = id, .opacity = 1};
}

typedef struct splitter {
    acp_instance whole; /* a copy, because the pieces may be written over the caller's */
    acp_instance *pieces;
    uint32_t capacity, count;
} splitter;

static acp_result add_piece(splitter *split, const acp_instance *piece) {
    if (split->count < split->capacity) split->pieces[split->count] = *piece;
    split->count++;
    return ACP_OK;
}

static acp_instance piece_of(const acp_instance *whole, uint32_t kind, uint32_t id) {
    return (acp_instance){.transform = whole->transform,
                          .kind = kind,
                          .id = id,
                          .flags = ACP_WITHOUT_OBJECTS,
                          .opacity = whole->opacity,
                          .user_data = whole->user_data};
}

static acp_result add_model(void *context, uint32_t id, const acp_transform *local, uint32_t kind) {
    splitter *split = context;
    acp_instance piece = piece_of(&split->whole, kind, id);
    piece.transform = transform_multiply(&split->whole.transform, local);
    return add_piece(split, &piece);
}

static acp_result add_room(void *context, const acp_cell *cell) {
    splitter *split = context;
    acp_instance piece = piece_of(&split->whole, ACP_INSTANCE_CELL, cell->id);
    return add_piece(split, &piece);
}

acp_result acp_split_instance(const acp_pack *pack, const acp_instance *whole, acp_instance *pieces,
                              uint32_t capacity, uint32_t *count) {
    splitter split = {.whole = *whole, .pieces = pieces, .capacity = capacity};
    piece_visitor visitor = {add_model, add_room, &split, whole->flags};
    acp_result result =
        has_pieces(whole) ? visit_instance(pack, &split.whole, &visitor) : add_piece(&split, &split.whole);
    *count = split.count;
    return result == ACP_OK && split.count > capacity ? ACP_TOO_SMALL : result;
}
