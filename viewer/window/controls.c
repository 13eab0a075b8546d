#include "viewer/window/controls.h"

#include <string.h>

#define DEGREES_A_PIXEL 0.2f

enum { DEGREES_A_SECOND = 90, LONGEST_CLICK_PIXELS = 4 };

static void edit_text(controls *input, int key) {
    size_t length = strlen(input->typed);
    bool is_entered = key == GLFW_KEY_ENTER || key == GLFW_KEY_KP_ENTER;
    if (key == GLFW_KEY_BACKSPACE && length > 0) input->typed[length - 1] = 0;
    if (is_entered && length > 0) go_to(input->user, input->typed);
    if (is_entered || key == GLFW_KEY_ESCAPE) input->is_typing = false;
}

/* These act again while they are held. */
static void step(explorer *user, int key) {
    if (key == GLFW_KEY_LEFT_BRACKET || key == GLFW_KEY_RIGHT_BRACKET)
        change_time(user, key == GLFW_KEY_LEFT_BRACKET ? -1 : 1);
    if (key == GLFW_KEY_B || key == GLFW_KEY_N) change_motion(user, key == GLFW_KEY_B ? -1 : 1);
}

/* status.c lists these on the screen. */
static void command(controls *input, GLFWwindow *window, int key, bool shift) {
    explorer *user = input->user;
    switch (key) {
    case GLFW_KEY_ESCAPE: glfwSetWindowShouldClose(window, GLFW_TRUE); break;
    case GLFW_KEY_KP_ENTER:
    case GLFW_KEY_ENTER:
        input->is_typing = true;
        memset(input->typed, 0, sizeof input->typed);
        break;
    case GLFW_KEY_F: user->body.walks ^= true; break;
    case GLFW_KEY_H: input->hides_keys ^= true; break;
    case GLFW_KEY_M: toggle_model(user); break;
    case GLFW_KEY_P: user->wants_screenshot = true; break;
    case GLFW_KEY_R: change_weather(user, shift ? -1 : 1); break;
    case GLFW_KEY_1: user->look.shadows ^= true; break;
    case GLFW_KEY_2: user->look.view_flags ^= ACP_VIEW_DETAIL; break;
    case GLFW_KEY_3: user->shows_collision ^= true; break;
    default: break;
    }
}

static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers) {
    (void)scancode;
    controls *input = glfwGetWindowUserPointer(window);
    if (key == GLFW_KEY_UNKNOWN) return;
    input->held[key] = action != GLFW_RELEASE && !input->is_typing;
    if (action == GLFW_RELEASE) return;
    input->tapped[key] |= input->held[key] && action == GLFW_PRESS;
    if (input->is_typing) {
        if (action == GLFW_PRESS || key == GLFW_KEY_BACKSPACE) edit_text(input, key);
        return;
    }
    step(input->user, key);
    if (action == GLFW_PRESS) command(input, window, key, modifiers & GLFW_MOD_SHIFT);
}

static void on_letter(GLFWwindow *window, unsigned letter) {
    controls *input = glfwGetWindowUserPointer(window);
    size_t length = strlen(input->typed);
    if (input->is_typing && letter <= '~' && length + 1 < sizeof input->typed)
        input->typed[length] = (char)letter;
}

static void on_cursor(GLFWwindow *window, double x, double y) {
    controls *input = glfwGetWindowUserPointer(window);
    if (input->buttons_down > 0) {
        input->mouse.turn += (float)(x - input->cursor_x) * DEGREES_A_PIXEL;
        input->mouse.tilt -= (float)(y - input->cursor_y) * DEGREES_A_PIXEL;
        input->dragged += hypot(x - input->cursor_x, y - input->cursor_y);
    }
    input->cursor_x = x;
    input->cursor_y = y;
}

/* Dragging with any button turns the camera, so only a button that comes up where it went down is a click. */
static void on_button(GLFWwindow *window, int button, int action, int modifiers) {
    (void)modifiers;
    controls *input = glfwGetWindowUserPointer(window);
    if (action == GLFW_PRESS && input->buttons_down++ == 0) input->dragged = 0;
    if (action == GLFW_PRESS || input->buttons_down == 0) return;
    input->buttons_down--;
    int width, height;
    glfwGetWindowSize(window, &width, &height);
    if (button == GLFW_MOUSE_BUTTON_LEFT && input->dragged <= LONGEST_CLICK_PIXELS && width > 0 && height > 0)
        pick(input->user, (float)(2 * (input->cursor_x + 0.5) / width - 1),
             (float)(1 - 2 * (input->cursor_y + 0.5) / height));
}

static void on_wheel(GLFWwindow *window, double across, double along) {
    (void)across;
    controls *input = glfwGetWindowUserPointer(window);
    input->mouse.wheel += (float)along;
}

void attach_controls(controls *input, GLFWwindow *window, explorer *user) {
    *input = (controls){.user = user};
    glfwGetCursorPos(window, &input->cursor_x, &input->cursor_y);
    glfwSetWindowUserPointer(window, input);
    glfwSetKeyCallback(window, on_key);
    glfwSetCharCallback(window, on_letter);
    glfwSetCursorPosCallback(window, on_cursor);
    glfwSetMouseButtonCallback(window, on_button);
    glfwSetScrollCallback(window, on_wheel);
}

static float axis(const controls *input, int more, int less) {
    return (float)((input->held[more] || input->tapped[more]) - (input->held[less] || input->tapped[less]));
}

steering read_controls(controls *input, double seconds) {
    steering wish = input->mouse;
    input->mouse = (steering){0};
    wish.forward = axis(input, GLFW_KEY_W, GLFW_KEY_S);
    wish.right = axis(input, GLFW_KEY_D, GLFW_KEY_A);
    wish.up = axis(input, GLFW_KEY_E, GLFW_KEY_Q);
    wish.turn += axis(input, GLFW_KEY_RIGHT, GLFW_KEY_LEFT) * DEGREES_A_SECOND * (float)seconds;
    wish.tilt += axis(input, GLFW_KEY_UP, GLFW_KEY_DOWN) * DEGREES_A_SECOND * (float)seconds;
    wish.hurries = input->held[GLFW_KEY_LEFT_SHIFT] || input->held[GLFW_KEY_RIGHT_SHIFT];
    memset(input->tapped, 0, sizeof input->tapped);
    return wish;
}
