#include "viewer/gpu/device.h"

#include "viewer/fail.h"

#include <stdlib.h>
#include <string.h>

static const char *const validation_layer = "VK_LAYER_KHRONOS_validation";
static const char *const device_extensions[] = {VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME,
                                                VK_KHR_SWAPCHAIN_EXTENSION_NAME};

void check(VkResult result, const char *action) {
    if (result == VK_ERROR_OUT_OF_HOST_MEMORY || result == VK_ERROR_OUT_OF_DEVICE_MEMORY)
        fail("could not %s: out of memory. Try a smaller --size or fewer --samples.", action);
    if (result < VK_SUCCESS) fail("could not %s: Vulkan error %d", action, result);
}

static VKAPI_ATTR VkBool32 VKAPI_CALL on_validation_message(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                                            VkDebugUtilsMessageTypeFlagsEXT types,
                                                            const VkDebugUtilsMessengerCallbackDataEXT *data,
                                                            void *user) {
    (void)severity, (void)types, (void)user;
    fail("%s", data->pMessage);
}

static void create_instance(device *gpu, const device_request *request) {
    bool validate = request->validate;
    uint32_t extension_count = request->surface_extension_count;
    const char **extensions = allocate(extension_count + 2, sizeof *extensions);
    for (uint32_t i = 0; i < extension_count; i++) extensions[i] = request->surface_extensions[i];
    if (validate) {
        extensions[extension_count++] = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
        extensions[extension_count++] = VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME;
    }
    VkValidationFeatureEnableEXT hazards = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    VkValidationFeaturesEXT features = {.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                        .enabledValidationFeatureCount = 1,
                                        .pEnabledValidationFeatures = &hazards};
    VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                     .pApplicationName = "acview",
                                     .apiVersion = VK_API_VERSION_1_3};
    VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                 .pNext = validate ? &features : NULL,
                                 .pApplicationInfo = &application,
                                 .enabledLayerCount = validate,
                                 .ppEnabledLayerNames = &validation_layer,
                                 .enabledExtensionCount = extension_count,
                                 .ppEnabledExtensionNames = extensions};
    VkResult result = vkCreateInstance(&info, NULL, &gpu->instance);
    free((void *)extensions);
    if (result == VK_ERROR_LAYER_NOT_PRESENT)
        fail("--validate needs the Vulkan validation layers (Debian: vulkan-validationlayers)");
    if (result == VK_ERROR_INCOMPATIBLE_DRIVER)
        fail("there is no Vulkan driver. Mesa's works without a GPU (Debian: mesa-vulkan-drivers).%s",
             request->create_surface ? " " WINDOWLESS_ADVICE : "");
    check(result, "start Vulkan");
}

static void listen_to_validation(device *gpu) {
    VkDebugUtilsMessengerCreateInfoEXT info = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity =
            VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType =
            VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
        .pfnUserCallback = on_validation_message};
    PFN_vkCreateDebugUtilsMessengerEXT create = (PFN_vkCreateDebugUtilsMessengerEXT)vkGetInstanceProcAddr(
        gpu->instance, "vkCreateDebugUtilsMessengerEXT");
    check(create(gpu->instance, &info, NULL, &gpu->messenger), "listen to the validation layer");
}

static bool has_extension(VkPhysicalDevice physical, const char *name) {
    uint32_t count = 0;
    check(vkEnumerateDeviceExtensionProperties(physical, NULL, &count, NULL), "list extensions");
    VkExtensionProperties *extensions = allocate(count, sizeof *extensions);
    check(vkEnumerateDeviceExtensionProperties(physical, NULL, &count, extensions), "list extensions");
    bool has = false;
    for (uint32_t i = 0; i < count; i++) has |= strcmp(extensions[i].extensionName, name) == 0;
    free(extensions);
    return has;
}

/* The first family of queues that can draw, and show the result if there is a surface. UINT32_MAX for none.
 */
static uint32_t graphics_family(VkPhysicalDevice physical, VkSurfaceKHR surface) {
    VkQueueFamilyProperties families[16];
    uint32_t count = COUNT_OF(families);
    vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, families);
    for (uint32_t i = 0; i < count; i++) {
        VkBool32 presents = !surface;
        if (surface) vkGetPhysicalDeviceSurfaceSupportKHR(physical, i, surface, &presents);
        if (presents && (families[i].queueFlags & VK_QUEUE_GRAPHICS_BIT)) return i;
    }
    return UINT32_MAX;
}

/* 0 for a device that will not do; otherwise more is faster. */
static int rank_device(VkPhysicalDevice physical, const char *name, VkSurfaceKHR surface) {
    VkPhysicalDeviceProperties properties;
    VkPhysicalDeviceFeatures features;
    vkGetPhysicalDeviceProperties(physical, &properties);
    vkGetPhysicalDeviceFeatures(physical, &features);
    if (!strstr(properties.deviceName, name) || properties.apiVersion < VK_API_VERSION_1_3 ||
        !features.multiDrawIndirect || !features.drawIndirectFirstInstance || !features.depthClamp ||
        !features.textureCompressionBC || !has_extension(physical, device_extensions[0]) ||
        graphics_family(physical, surface) == UINT32_MAX)
        return 0;
    if (properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU) return 3;
    return properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU ? 1 : 2;
}

static void choose_device(device *gpu, const char *name) {
    VkPhysicalDevice candidates[16];
    uint32_t count = COUNT_OF(candidates);
    if (vkEnumeratePhysicalDevices(gpu->instance, &count, candidates) < VK_SUCCESS) count = 0;
    int best_rank = 0;
    for (uint32_t i = 0; i < count; i++) {
        int rank = rank_device(candidates[i], name, gpu->surface);
        if (rank <= best_rank) continue;
        best_rank = rank;
        gpu->physical = candidates[i];
    }
    if (best_rank == 0)
        fail("no device%s%s has Vulkan 1.3, multi-draw indirect, depth clamp, BC textures and push "
             "descriptors%s. "
             "Mesa's llvmpipe has them all (Debian: mesa-vulkan-drivers).%s",
             *name ? " named " : "", name, gpu->surface ? ", and can draw to this display" : "",
             gpu->surface ? " " WINDOWLESS_ADVICE : "");
}

static void describe_device(device *gpu) {
    vkGetPhysicalDeviceProperties(gpu->physical, &gpu->properties);
    vkGetPhysicalDeviceMemoryProperties(gpu->physical, &gpu->memory);

    /* Every device has one of these two. */
    VkFormatProperties format;
    vkGetPhysicalDeviceFormatProperties(gpu->physical, VK_FORMAT_D32_SFLOAT_S8_UINT, &format);
    gpu->depth_stencil_format = format.optimalTilingFeatures & VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT
                                    ? VK_FORMAT_D32_SFLOAT_S8_UINT
                                    : VK_FORMAT_D24_UNORM_S8_UINT;

    /* Anisotropic filtering keeps distant ground sharp, but costs a software renderer too much. */
    VkPhysicalDeviceFeatures features;
    vkGetPhysicalDeviceFeatures(gpu->physical, &features);
    bool is_cheap = features.samplerAnisotropy && gpu->properties.deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU;
    gpu->anisotropy = is_cheap ? 16 : 1;
}

static void create_device(device *gpu, uint32_t family) {
    float priority = 1;
    VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                     .queueFamilyIndex = family,
                                     .queueCount = 1,
                                     .pQueuePriorities = &priority};
    VkPhysicalDeviceFeatures features = {.multiDrawIndirect = VK_TRUE,
                                         .drawIndirectFirstInstance = VK_TRUE,
                                         .depthClamp = VK_TRUE,
                                         .samplerAnisotropy = gpu->anisotropy > 1,
                                         .textureCompressionBC = VK_TRUE};
    VkPhysicalDeviceVulkan13Features later_features = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES, .dynamicRendering = VK_TRUE};
    VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                               .pNext = &later_features,
                               .queueCreateInfoCount = 1,
                               .pQueueCreateInfos = &queue,
                               .enabledExtensionCount = gpu->surface ? 2 : 1,
                               .ppEnabledExtensionNames = device_extensions,
                               .pEnabledFeatures = &features};
    check(vkCreateDevice(gpu->physical, &info, NULL, &gpu->handle), "open the device");
    vkGetDeviceQueue(gpu->handle, family, 0, &gpu->queue);
    gpu->push_descriptors =
        (PFN_vkCmdPushDescriptorSetKHR)vkGetDeviceProcAddr(gpu->handle, "vkCmdPushDescriptorSetKHR");
}

static void create_command_buffer(device *gpu, uint32_t family) {
    VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                    .queueFamilyIndex = family};
    check(vkCreateCommandPool(gpu->handle, &pool, NULL, &gpu->command_pool), "create a command pool");
    VkCommandBufferAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                        .commandPool = gpu->command_pool,
                                        .commandBufferCount = 1};
    check(vkAllocateCommandBuffers(gpu->handle, &info, &gpu->commands), "create a command buffer");
    VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO,
                               .flags = VK_FENCE_CREATE_SIGNALED_BIT};
    check(vkCreateFence(gpu->handle, &fence, NULL, &gpu->done), "create a fence");
}

device open_device(const device_request *request) {
    device gpu = {0};
    create_instance(&gpu, request);
    if (request->validate) listen_to_validation(&gpu);
    if (request->create_surface) gpu.surface = request->create_surface(gpu.instance, request->window);
    choose_device(&gpu, request->name);
    describe_device(&gpu);
    uint32_t family = graphics_family(gpu.physical, gpu.surface);
    create_device(&gpu, family);
    create_command_buffer(&gpu, family);
    return gpu;
}

void close_device(device *gpu) {
    vkDestroyFence(gpu->handle, gpu->done, NULL);
    vkDestroyCommandPool(gpu->handle, gpu->command_pool, NULL);
    vkDestroyDevice(gpu->handle, NULL);
    if (gpu->surface) vkDestroySurfaceKHR(gpu->instance, gpu->surface, NULL);
    if (gpu->messenger) {
        PFN_vkDestroyDebugUtilsMessengerEXT destroy =
            (PFN_vkDestroyDebugUtilsMessengerEXT)vkGetInstanceProcAddr(gpu->instance,
                                                                       "vkDestroyDebugUtilsMessengerEXT");
        destroy(gpu->instance, gpu->messenger, NULL);
    }
    vkDestroyInstance(gpu->instance, NULL);
}

void wait_for_commands(const device *gpu) {
    check(vkWaitForFences(gpu->handle, 1, &gpu->done, VK_TRUE, UINT64_MAX), "run commands");
}

void begin_commands(const device *gpu) {
    wait_for_commands(gpu);
    VkCommandBufferBeginInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                     .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    check(vkBeginCommandBuffer(gpu->commands, &info), "record commands");
}

void submit_commands(const device *gpu, VkSemaphore before_transfers, VkSemaphore finished) {
    VkSubmitInfo info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                         .waitSemaphoreCount = before_transfers != VK_NULL_HANDLE,
                         .pWaitSemaphores = &before_transfers,
                         .pWaitDstStageMask = &(VkPipelineStageFlags){VK_PIPELINE_STAGE_TRANSFER_BIT},
                         .commandBufferCount = 1,
                         .pCommandBuffers = &gpu->commands,
                         .signalSemaphoreCount = finished != VK_NULL_HANDLE,
                         .pSignalSemaphores = &finished};
    check(vkEndCommandBuffer(gpu->commands), "record commands");
    check(vkResetFences(gpu->handle, 1, &gpu->done), "submit commands");
    check(vkQueueSubmit(gpu->queue, 1, &info, gpu->done), "submit commands");
}

void run_commands(const device *gpu) {
    submit_commands(gpu, VK_NULL_HANDLE, VK_NULL_HANDLE);
    wait_for_commands(gpu);
}
