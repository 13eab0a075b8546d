#include "viewer/window/window.h"

#include "viewer/fail.h"
#include "viewer/png.h"
#include "viewer/window/controls.h"
#include "viewer/window/outlines.h"
#include "viewer/window/status.h"
#include "viewer/window/streamer.h"
#include "viewer/window/swapchain.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* A longer pause, such as while the window is dragged, moves nothing further. */
#define LONGEST_STEP 0.25

typedef struct window {
    GLFWwindow *handle;
    device gpu;
    swapchain screen;
    renderer *state;
    streamer *stream;
    overlay over;
    explorer user;
    controls input;
    frame_clock clock;
    status_text title;
} window;

/* ---- Opening ---- */

static _Noreturn void fail_to_open(const char *what) {
    const char *reason = NULL;
    glfwGetError(&reason);
    fail("could not open a window: %s%s%s. " WINDOWLESS_ADVICE, what, reason ? ": " : "",
         reason ? reason : "");
}

static VkSurfaceKHR create_surface(VkInstance instance, void *handle) {
    VkSurfaceKHR surface;
    if (glfwCreateWindowSurface(instance, handle, NULL, &surface) != VK_SUCCESS)
        fail_to_open("the Vulkan driver cannot draw to it");
    return surface;
}

static void open_window(window *self, const options *chosen) {
    if (!glfwInit()) fail_to_open("there is no display");
    device_request request = {chosen->device_name, chosen->validate, .create_surface = create_surface};
    request.surface_extensions = glfwGetRequiredInstanceExtensions(&request.surface_extension_count);
    if (!request.surface_extensions)
        fail_to_open("there is no Vulkan driver for this display (Debian: mesa-vulkan-drivers)");
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    request.window = self->handle =
        glfwCreateWindow((int)chosen->picture.width, (int)chosen->picture.height, "acview", NULL, NULL);
    if (!self->handle) fail_to_open("the display refused");
    self->gpu = open_device(&request);
    self->screen.gpu = &self->gpu;
}

/* ---- One frame ---- */

/* Under the first name that is free. */
static void save_screenshot(window *self, const uint8_t *pixels) {
    char name[32];
    uint32_t number = 0;
    do snprintf(name, sizeof name, "acview-%03u.png", ++number);
    while (access(name, F_OK) == 0);
    acp_error error;
    wait_for_commands(&self->gpu);
    if (write_png(name, pixels, self->screen.extent.width, self->screen.extent.height, &error))
        announce(&self->user, "Saved %s", name);
    else
        announce(&self->user, "%s", error.message);
    self->user.wants_screenshot = false;
}

static void add_overlay(window *self, const acp_frame_data *frame) {
    explorer *user = &self->user;
    if (user->shows_collision && user->shown)
        outline_model(&self->over, user->pack, user->shown->id, &user->shown->body.instance.transform,
                      user->shown->pose);
    if (user->shows_collision && !user->shown) outline_surroundings(&self->over, user->pack, user->body.eye);

    const image_shape *size = &self->state->images.picture.shape;
    status_text status = describe_frame(user, frame, &self->clock, self->state->pool.size),
                keys = describe_keys(&self->input);
    add_text(&self->over, size, false, status.text);
    add_text(&self->over, size, true, keys.text);

    status_text title = describe_place(user);
    if (strcmp(title.text, self->title.text) != 0) glfwSetWindowTitle(self->handle, title.text);
    self->title = title;
}

static void draw_frame(window *self) {
    double start = glfwGetTime();
    explorer *user = &self->user;
    renderer *state = self->state;
    size_target(&state->images, self->screen.extent.width, self->screen.extent.height);
    acp_view view = explorer_view(user, self->screen.extent.width, self->screen.extent.height);

    begin_commands(&self->gpu);
    step_streamer(self->stream, &view);
    acp_frame_data frame = build_frame(state, view, user->shown ? user->shown->actors : NULL,
                                       user->shown ? user->shown->actor_count : 0);
    if (view.flags & ACP_VIEW_WITHOUT_GROUND) light_cutaway(&frame, 10);
    record_frame(state, &frame);
    const uint8_t *pixels = user->wants_screenshot ? read_target(&state->images) : NULL;

    memcpy(user->view_projection, frame.uniforms.view_projection, sizeof(mat4));
    add_overlay(self, &frame);
    record_overlay(&self->over, &state->images.picture, user->view_projection);
    count_frame(&self->clock, start, glfwGetTime());
    present_picture(&self->screen, &state->images.picture);
    if (pixels) save_screenshot(self, pixels);
}

static void run_frames(window *self) {
    for (double last = glfwGetTime(); !glfwWindowShouldClose(self->handle);) {
        glfwPollEvents();
        int width, height;
        glfwGetFramebufferSize(self->handle, &width, &height);
        bool is_seen = width > 0 && height > 0 && !glfwGetWindowAttrib(self->handle, GLFW_ICONIFIED);
        double now = glfwGetTime(), seconds = fmin(now - last, LONGEST_STEP);
        last = now;
        if (is_seen && acquire_screen(&self->screen, (VkExtent2D){(uint32_t)width, (uint32_t)height})) {
            advance_explorer(&self->user, read_controls(&self->input, seconds), seconds);
            draw_frame(self);
        } else {
            glfwWaitEventsTimeout(LONGEST_STEP);
        }
    }
}

void run_window(const acp_pack *pack, const subject *named, const options *chosen) {
    window self = {0};
    open_window(&self, chosen);
    self.state = create_renderer(&self.gpu, pack, chosen->sample_count, chosen->radius);
    self.stream = create_streamer(self.state, chosen->radius);
    self.over = create_overlay(self.state);
    start_explorer(&self.user, self.state, named, chosen);
    attach_controls(&self.input, self.handle, &self.user);

    run_frames(&self);

    destroy_swapchain(&self.screen);
    destroy_model(self.user.shown);
    destroy_overlay(&self.over);
    destroy_streamer(self.stream);
    destroy_renderer(self.state);
    close_device(&self.gpu);
    glfwTerminate();
}
