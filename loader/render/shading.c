#include "acpack/shading.h"

#include <math.h>

static float saturate(float value) {
    return fminf(fmaxf(value, 0), 1);
}

static void mix_towards(acp_rgba *color, acp_rgb other, float weight) {
    color->r += (other.r - color->r) * weight;
    color->g += (other.g - color->g) * weight;
    color->b += (other.b - color->b) * weight;
}

uint32_t acp_shade(const acp_fragment *fragment, const acp_constants *constants, const acp_fog *fog,
                   acp_rgba *color) {
    acp_rgba base = fragment->base, detail = fragment->detail;
    acp_rgb light = fragment->light;
    *color = (acp_rgba){base.r * fminf(light.r, 1), base.g * fminf(light.g, 1), base.b * fminf(light.b, 1),
                        fragment->opacity * base.a};
    if (constants->detail_texture != ACP_NO_INDEX) {
        float weight = fragment->opacity * detail.a;
        mix_towards(color, (acp_rgb){detail.r, detail.g, detail.b}, weight);
        color->a = weight * detail.a;
    }
    if (color->a < constants->alpha_reference) return 0;
    if (!constants->no_fog) {
        float depth = (fragment->distance - fog->start) / fmaxf(0.001f, fog->end - fog->start);
        mix_towards(color, fog->color, saturate(depth));
    }
    return 1;
}

static float factor_value(uint32_t factor, float source_alpha) {
    switch (factor) {
    case ACP_FACTOR_ONE: return 1;
    case ACP_FACTOR_SOURCE_ALPHA: return source_alpha;
    case ACP_FACTOR_ONE_MINUS_SOURCE_ALPHA: return 1 - source_alpha;
    default: return 0;
    }
}

void acp_blend(const acp_pipeline *pipeline, const acp_rgba *source, acp_rgba *destination) {
    float alpha = saturate(source->a);
    float added = factor_value(pipeline->source_factor, alpha);
    float kept = factor_value(pipeline->destination_factor, alpha);
    *destination = (acp_rgba){
        saturate(saturate(source->r) * added + destination->r * kept),
        saturate(saturate(source->g) * added + destination->g * kept),
        saturate(saturate(source->b) * added + destination->b * kept),
        saturate(alpha * added + destination->a * kept),
    };
}
