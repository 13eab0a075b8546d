#include "viewer/render/bindings.h"

enum { BOTH_STAGES = VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT };

static VkDescriptorType type_of_binding(uint32_t binding) {
    if (binding == BINDING_UNIFORMS) return VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    return binding < BINDING_BASE_TEXTURE ? VK_DESCRIPTOR_TYPE_STORAGE_BUFFER
                                          : VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
}

bindings create_bindings(const device *gpu) {
    bindings slots = {.gpu = gpu};
    VkDescriptorSetLayoutBinding list[BINDING_COUNT];
    for (uint32_t i = 0; i < BINDING_COUNT; i++)
        list[i] = (VkDescriptorSetLayoutBinding){.binding = i,
                                                 .descriptorType = type_of_binding(i),
                                                 .descriptorCount = 1,
                                                 .stageFlags = BOTH_STAGES};
    VkDescriptorSetLayoutCreateInfo set = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                           .flags = VK_DESCRIPTOR_SET_LAYOUT_CREATE_PUSH_DESCRIPTOR_BIT_KHR,
                                           .bindingCount = BINDING_COUNT,
                                           .pBindings = list};
    check(vkCreateDescriptorSetLayout(gpu->handle, &set, NULL, &slots.set_layout), "create a set layout");

    VkPushConstantRange range = {.stageFlags = BOTH_STAGES, .size = sizeof(float[16])};
    VkPipelineLayoutCreateInfo layout = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                         .setLayoutCount = 1,
                                         .pSetLayouts = &slots.set_layout,
                                         .pushConstantRangeCount = 1,
                                         .pPushConstantRanges = &range};
    check(vkCreatePipelineLayout(gpu->handle, &layout, NULL, &slots.layout), "create a pipeline layout");
    return slots;
}

void destroy_bindings(const bindings *slots) {
    vkDestroyPipelineLayout(slots->gpu->handle, slots->layout, NULL);
    vkDestroyDescriptorSetLayout(slots->gpu->handle, slots->set_layout, NULL);
}

static void push_descriptor(const bindings *slots, uint32_t binding, const VkDescriptorBufferInfo *buffer,
                            const VkDescriptorImageInfo *image) {
    VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                  .dstBinding = binding,
                                  .descriptorCount = 1,
                                  .descriptorType = type_of_binding(binding),
                                  .pBufferInfo = buffer,
                                  .pImageInfo = image};
    slots->gpu->push_descriptors(slots->gpu->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, slots->layout, 0, 1,
                                 &write);
}

void bind_buffer(const bindings *slots, uint32_t binding, const gpu_buffer *buffer) {
    push_descriptor(slots, binding, &(VkDescriptorBufferInfo){buffer->handle, 0, VK_WHOLE_SIZE}, NULL);
}

void bind_image(const bindings *slots, uint32_t binding, const gpu_image *image, VkSampler sampler) {
    push_descriptor(slots, binding, NULL, &(VkDescriptorImageInfo){sampler, image->view, image->layout});
}

void push_constants(const bindings *slots, const void *constants, uint32_t size) {
    vkCmdPushConstants(slots->gpu->commands, slots->layout, BOTH_STAGES, 0, size, constants);
}
