/* A whole client on OpenGL 4.5: it draws one view of a pack to a PNG, and knows nothing of the game.
 * Usage: opengl-client PACK CELL EYE_X EYE_Y EYE_Z TARGET_X TARGET_Y TARGET_Z OUT.png */
#define GL_GLEXT_PROTOTYPES
#define STB_INCLUDE_LINE_NONE
#ifndef __clang_analyzer__ /* which reports stb's own leak when a file is missing */
#define STB_INCLUDE_IMPLEMENTATION
#endif

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>
#include <acpack.h>
#include <stb_image_write.h>
#include <stb_include.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 640, HEIGHT = 360, RADIUS = 2 };

/* The first three are bindings that acpack/frame.glsl fixes. */
enum { UNIFORMS, LIGHTS, PATCHES, VERTICES, INDICES, INSTANCES, COMMANDS, BUFFER_COUNT };
enum { BASE_UNIT, GROUND_UNITS };

typedef struct client {
    acp_pack *pack;
    acp_world *world;
    GLuint buffers[BUFFER_COUNT], programs[ACP_PROGRAM_COUNT];
    GLuint samplers[2]; /* one that clamps, and one that repeats */
} client;

static void require(int holds, const char *complaint) {
    if (holds) return;
    fprintf(stderr, "opengl-client: %s\n", complaint);
    exit(EXIT_FAILURE);
}

static void check(acp_result result) {
    require(result == ACP_OK, acp_result_text(result));
}

static void *allocate(uint64_t size) {
    void *bytes = malloc((size_t)size);
    require(bytes != NULL, "out of memory");
    return bytes;
}

/* ---- The render loop ---- */

static void bind_pipeline(const client *self, const acp_frame_pipeline *pipeline,
                          uint32_t stencil_reference) {
    static const GLenum factors[] = {GL_ZERO, GL_ONE, GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA};
    GLboolean color = pipeline->color_write != 0;
    glUseProgram(self->programs[pipeline->program]);
    (pipeline->base.blend_enabled ? glEnable : glDisable)(GL_BLEND);
    (pipeline->cull_back_faces ? glEnable : glDisable)(GL_CULL_FACE);
    (pipeline->depth_clamp ? glEnable : glDisable)(GL_DEPTH_CLAMP);
    glBlendFunc(factors[pipeline->base.source_factor], factors[pipeline->base.destination_factor]);
    glColorMask(color, color, color, color);
    glDepthMask(pipeline->base.depth_write != 0);
    glDepthFunc(GL_NEVER + pipeline->depth_compare);
    glStencilFunc(GL_NEVER + pipeline->stencil_compare, (GLint)stencil_reference, 0xFF);
    glStencilOp(GL_KEEP, GL_KEEP, pipeline->stencil_write ? GL_REPLACE : GL_KEEP);
}

static void draw_run(const client *self, const acp_frame_run *run, uint32_t stencil_reference) {
    acp_frame_pipeline pipeline;
    check(acp_get_frame_pipeline(run->pipeline, &pipeline));
    bind_pipeline(self, &pipeline, stencil_reference);
    const void *first =
        (const void *)(run->first_command * sizeof(acp_draw_command)); // NOLINT(performance-no-int-to-ptr)
    if (pipeline.program != ACP_PROGRAM_MESH) {
        glMultiDrawArraysIndirect(GL_TRIANGLES, first, (GLsizei)run->command_count, sizeof(acp_draw_command));
        return;
    }
    if (run->binding != ACP_NO_INDEX) glBindTextureUnit(BASE_UNIT, run->binding);
    glBindSampler(BASE_UNIT, self->samplers[run->repeat]);
    glUniform1f(0, run->constants.alpha_reference);
    glUniform1ui(1, run->constants.no_fog);
    glMultiDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_SHORT, first, (GLsizei)run->command_count,
                                sizeof(acp_draw_command));
}

static void fill(const client *self, int buffer, const void *items, size_t size) {
    glNamedBufferData(self->buffers[buffer], (GLsizeiptr)size, items, GL_DYNAMIC_DRAW);
}

static void draw_frame(const client *self, const acp_frame_data *frame) {
    fill(self, UNIFORMS, &frame->uniforms, sizeof frame->uniforms);
    fill(self, LIGHTS, frame->lights, frame->light_count * sizeof *frame->lights);
    fill(self, INSTANCES, frame->instances, frame->instance_count * sizeof *frame->instances);
    fill(self, COMMANDS, frame->commands, frame->command_count * sizeof *frame->commands);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDepthMask(GL_TRUE);
    glClearColor(frame->clear_color.r, frame->clear_color.g, frame->clear_color.b, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    for (const acp_frame_pass *pass = frame->passes; pass < frame->passes + frame->pass_count; pass++) {
        glDepthMask(GL_TRUE);
        if (pass->flags & ACP_PASS_CLEAR_DEPTH) glClear(GL_DEPTH_BUFFER_BIT);
        for (uint32_t i = 0; i < pass->run_count; i++)
            draw_run(self, &frame->runs[pass->first_run + i], pass->stencil_reference);
    }
}

/* ---- Uploading ---- */

static const acp_read_options with_mips = {.flags = ACP_READ_ALL_LEVELS | ACP_READ_AS_RGBA8};

static GLuint upload_texture(const client *self, const acp_change *change) {
    acp_read_options options = {.flags = with_mips.flags | change->read_flags};
    acp_texture_layout layout;
    check(acp_get_texture_layout(&change->texture, &options, &layout));
    uint8_t *texels = allocate(layout.size);
    check(acp_read_texture(self->pack, NULL, change->texture.id, &options, texels, layout.size));
    GLuint name;
    glCreateTextures(GL_TEXTURE_2D, 1, &name);
    glTextureStorage2D(name, (GLsizei)layout.level_count, GL_RGBA8, (GLsizei)change->texture.width,
                       (GLsizei)change->texture.height);
    for (uint32_t i = 0; i < layout.level_count; i++) {
        const acp_level *level = &layout.levels[i];
        glTextureSubImage2D(name, (GLint)i, 0, 0, (GLsizei)level->width, (GLsizei)level->height, GL_RGBA,
                            GL_UNSIGNED_BYTE, texels + level->offset);
    }
    free(texels);
    return name;
}

/* Gives how many things it uploaded. Nothing leaves here, because the eye never moves. */
static int upload_missed(const client *self) {
    int count = 0;
    for (acp_change change; acp_next_change(self->world, ACP_ONLY_MISSED, &change); count++) {
        acp_upload upload = {0};
        if (change.kind == ACP_CHANGE_TEXTURE) upload.binding = upload_texture(self, &change);
        if (change.kind == ACP_CHANGE_GROUND)
            glNamedBufferSubData(self->buffers[PATCHES],
                                 (GLintptr)(change.patch_index * sizeof *change.patch), sizeof *change.patch,
                                 change.patch);
        check(acp_set_uploaded(self->world, change.resource, &upload));
    }
    return count;
}

static void upload_ground_array(const client *self, const acp_ground *ground, uint32_t which) {
    const acp_ground_array *array = which == ACP_GROUND_COLORS ? &ground->colors : &ground->masks;
    acp_texture_layout layout;
    check(acp_get_texture_layout(&array->layer, &with_mips, &layout));
    uint8_t *texels = allocate(layout.size);
    GLuint name;
    glCreateTextures(GL_TEXTURE_2D_ARRAY, 1, &name);
    glTextureStorage3D(name, (GLsizei)layout.level_count, GL_RGBA8, (GLsizei)array->layer.width,
                       (GLsizei)array->layer.height, (GLsizei)array->layer_count);
    for (uint32_t layer = 0; layer < array->layer_count; layer++) {
        check(acp_read_ground_layer(self->pack, NULL, ground, which, layer, &with_mips, texels, layout.size));
        for (uint32_t i = 0; i < layout.level_count; i++) {
            const acp_level *level = &layout.levels[i];
            glTextureSubImage3D(name, (GLint)i, 0, 0, (GLint)layer, (GLsizei)level->width,
                                (GLsizei)level->height, 1, GL_RGBA, GL_UNSIGNED_BYTE, texels + level->offset);
        }
    }
    free(texels);
    glBindTextureUnit(GROUND_UNITS + which, name);
    glBindSampler(GROUND_UNITS + which, self->samplers[which == ACP_GROUND_COLORS]);
}

static void upload_what_never_changes(const client *self, const acp_world_options *options) {
    const acp_vertex *vertices;
    const uint16_t *indices;
    uint32_t count;
    check(acp_get_vertices(self->pack, &vertices, &count));
    fill(self, VERTICES, vertices, count * sizeof *vertices);
    check(acp_get_indices(self->pack, &indices, &count));
    fill(self, INDICES, indices, count * sizeof *indices);
    acp_world_sizes sizes;
    check(acp_get_world_sizes(self->pack, options, &sizes));
    fill(self, PATCHES, NULL, sizes.ground_patch_count * sizeof(acp_ground_patch));
    acp_ground ground;
    check(acp_get_ground(self->pack, &ground));
    upload_ground_array(self, &ground, ACP_GROUND_COLORS);
    upload_ground_array(self, &ground, ACP_GROUND_MASKS);
}

/* ---- Setting OpenGL up ---- */

#define VERTEX(call) "#version 450\n#include \"acpack/frame_vertex.glsl\"\nvoid main() { " call "; }\n"
#define FRAGMENT(declarations, value)                                                                        \
    "#version 450\n#include \"acpack/frame_fragment.glsl\"\nout vec4 color;\n" declarations                  \
    "void main() { color = " value "; }\n"

static const char *const shaders[ACP_PROGRAM_COUNT][2] = {
    [ACP_PROGRAM_MESH] = {VERTEX("acp_mesh_vertex()"),
                          FRAGMENT("layout(binding = 0) uniform sampler2D base;\n"
                                   "layout(location = 0) uniform float alpha_reference;\n"
                                   "layout(location = 1) uniform uint no_fog;\n",
                                   "acp_mesh_fragment(texture(base, acp_uv), vec4(0), "
                                   "acp_constants(ACP_NO_INDEX, 0, alpha_reference, no_fog), 0)")},
    [ACP_PROGRAM_GROUND] = {VERTEX("acp_ground_vertex(gl_VertexID)"),
                            FRAGMENT("layout(binding = 1) uniform sampler2DArray colors;\n"
                                     "layout(binding = 2) uniform sampler2DArray masks;\n",
                                     "acp_ground_fragment(colors, masks, 0)")},
    [ACP_PROGRAM_PORTAL] = {VERTEX("acp_portal_vertex(gl_VertexID)"), FRAGMENT("", "ACP_PORTAL_COLOR")},
};

static GLuint link_program(const char *const sources[2]) {
    char log[2048] = "";
    GLuint program = glCreateProgram();
    GLint done;
    for (int stage = 0; stage < 2; stage++) {
        char *source =
            stb_include_string((char *)sources[stage], NULL, ACPACK_INCLUDE_DIRECTORY, "shader", log);
        require(source != NULL, log);
        GLuint shader = glCreateShader(stage ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 1, (const char *[]){source}, NULL);
        free(source);
        glCompileShader(shader);
        glGetShaderiv(shader, GL_COMPILE_STATUS, &done);
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        require(done, log);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &done);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    require(done, log);
    return program;
}

static void open_context(void) {
    static const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5, EGL_NONE};
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    require(eglInitialize(display, NULL, NULL) && eglBindAPI(EGL_OPENGL_API), "EGL has no OpenGL");
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
    require(context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context), "no OpenGL 4.5");

    GLuint target, images[2];
    glCreateFramebuffers(1, &target);
    glCreateRenderbuffers(2, images);
    glNamedRenderbufferStorage(images[0], GL_RGBA8, WIDTH, HEIGHT);
    glNamedRenderbufferStorage(images[1], GL_DEPTH32F_STENCIL8, WIDTH, HEIGHT);
    glNamedFramebufferRenderbuffer(target, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, images[0]);
    glNamedFramebufferRenderbuffer(target, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER, images[1]);
    glBindFramebuffer(GL_FRAMEBUFFER, target);
    glViewport(0, 0, WIDTH, HEIGHT);
    glClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE); /* so that the first row read back is the top one */
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_STENCIL_TEST);
}

/* Instances come as attributes, because gl_InstanceID leaves out a command's first instance. */
static void describe_attributes(const client *self) {
    enum { FIRST_OF_INSTANCE = 3, FIRST_INTEGER = 6, ATTRIBUTE_COUNT = 8, VECTOR_SIZE = 16 };
    GLuint array;
    glCreateVertexArrays(1, &array);
    glBindVertexArray(array);
    glBindVertexBuffer(0, self->buffers[VERTICES], 0, sizeof(acp_vertex));
    glBindVertexBuffer(1, self->buffers[INSTANCES], 0, sizeof(acp_frame_instance));
    glVertexBindingDivisor(1, 1);
    glVertexAttribFormat(0, 3, GL_FLOAT, GL_FALSE, offsetof(acp_vertex, position));
    glVertexAttribFormat(1, 3, GL_FLOAT, GL_FALSE, offsetof(acp_vertex, normal));
    glVertexAttribFormat(2, 2, GL_FLOAT, GL_FALSE, offsetof(acp_vertex, u));
    for (GLuint i = 0; i < ATTRIBUTE_COUNT; i++) {
        if (i >= FIRST_INTEGER)
            glVertexAttribIFormat(i, 4, GL_UNSIGNED_INT, (i - FIRST_OF_INSTANCE) * VECTOR_SIZE);
        else if (i >= FIRST_OF_INSTANCE)
            glVertexAttribFormat(i, 4, GL_FLOAT, GL_FALSE, (i - FIRST_OF_INSTANCE) * VECTOR_SIZE);
        glVertexAttribBinding(i, i >= FIRST_OF_INSTANCE);
        glEnableVertexAttribArray(i);
    }
}

static void set_up(client *self) {
    open_context();
    for (int i = 0; i < ACP_PROGRAM_COUNT; i++) self->programs[i] = link_program(shaders[i]);
    glCreateSamplers(2, self->samplers);
    for (int repeats = 0; repeats < 2; repeats++) {
        glSamplerParameteri(self->samplers[repeats], GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
        glSamplerParameteri(self->samplers[repeats], GL_TEXTURE_WRAP_S,
                            repeats ? GL_REPEAT : GL_CLAMP_TO_EDGE);
        glSamplerParameteri(self->samplers[repeats], GL_TEXTURE_WRAP_T,
                            repeats ? GL_REPEAT : GL_CLAMP_TO_EDGE);
    }
    glCreateBuffers(BUFFER_COUNT, self->buffers);
    describe_attributes(self);
    glBindBufferBase(GL_UNIFORM_BUFFER, UNIFORMS, self->buffers[UNIFORMS]);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, LIGHTS, self->buffers[LIGHTS]);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, PATCHES, self->buffers[PATCHES]);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, self->buffers[INDICES]);
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, self->buffers[COMMANDS]);
}

/* ---- One picture ---- */

static acp_view view_from(char **words) {
    float at[6];
    for (int i = 0; i < 6; i++) at[i] = strtof(words[1 + i], NULL);
    return (acp_view){.struct_size = sizeof(acp_view),
                      .cell_id = (uint32_t)strtoul(words[0], NULL, 16),
                      .target = ACP_TARGET_ONE_SAMPLE,
                      .eye = {at[0], at[1], at[2]},
                      .forward = {at[3] - at[0], at[4] - at[1], at[5] - at[2]},
                      .field_of_view = 60,
                      .aspect = (float)WIDTH / HEIGHT,
                      .sky_time.time = 0.5f};
}

int main(int count, char **arguments) {
    require(count == 10,
            "usage: opengl-client PACK CELL EYE_X EYE_Y EYE_Z TARGET_X TARGET_Y TARGET_Z OUT.png");
    acp_error error;
    client self = {.pack = acp_open(arguments[1], &error)};
    require(self.pack != NULL, error.message);
    acp_world_options options = {sizeof options, ACP_WORLD_WHOLE_POOLS, .radius = RADIUS};
    self.world = acp_create_world(self.pack, &options, &error);
    require(self.world != NULL, error.message);
    set_up(&self);
    upload_what_never_changes(&self, &options);

    acp_view view = view_from(arguments + 2);
    acp_frame_data frame;
    do require(acp_build_frame(self.world, &view, NULL, 0, &frame, &error) == ACP_OK, error.message);
    while (upload_missed(&self));
    draw_frame(&self, &frame);

    static uint8_t pixels[HEIGHT][WIDTH][3];
    glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGB, GL_UNSIGNED_BYTE, pixels);
    require(glGetError() == GL_NO_ERROR, "OpenGL reported an error");
    require(stbi_write_png(arguments[9], WIDTH, HEIGHT, 3, pixels, 0), "the picture could not be written");
    printf("%u draws in %u calls\n", frame.instance_count, frame.run_count);
    acp_destroy_world(self.world);
    acp_close(self.pack);
}
