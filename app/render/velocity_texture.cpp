#include "render/velocity_texture.hpp"

#include <span>

namespace flumen {

VelocityTexture::VelocityTexture() {
    m_pixels.create();
    m_pixels.setUsagePattern(QOpenGLBuffer::StreamDraw);
    gl().glGenFramebuffers(1, &m_reader);
}

VelocityTexture::~VelocityTexture() {
    gl().glFinish();
    for (const auto& [fence, picture] : m_beingRead) gl().glDeleteSync(fence);
    gl().glDeleteFramebuffers(1, &m_reader);
}

void VelocityTexture::show(const std::shared_ptr<const Picture>& picture) {
    while (!m_beingRead.empty() && gl().glClientWaitSync(m_beingRead.front().first, 0, 0) != GL_TIMEOUT_EXPIRED) {
        gl().glDeleteSync(m_beingRead.front().first);
        m_beingRead.pop_front();
    }
    if (m_shown.lock() == picture) return;
    m_shown = picture;

    const Sampling& samples = picture->samples;
    if (!m_texture || m_texture->width() != samples.rows() || m_texture->height() != samples.columns()) {
        m_texture = makeTexture(QOpenGLTexture::RGBA32F, {samples.rows(), samples.columns()});
    }
    m_texture->bind(0);
    for (const Patch& patch : picture->patches) {
        const int firstColumn = (patch.samples.rect.x.first - samples.rect.x.first) / samples.stride;
        patch.texture ? copyShared(patch, firstColumn) : upload(patch, firstColumn);
    }
    m_beingRead.emplace_back(gl().glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0), picture);
}

void VelocityTexture::copyShared(const Patch& patch, int firstColumn) const {
    // Attaching it afresh is what makes another context's changes visible in this one.
    gl().glBindFramebuffer(GL_READ_FRAMEBUFFER, m_reader);
    gl().glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, patch.texture->name, 0);
    gl().glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, firstColumn, 0, 0, patch.samples.rows(), patch.samples.columns());
    gl().glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, 0, 0);
    gl().glBindFramebuffer(GL_READ_FRAMEBUFFER, QOpenGLContext::currentContext()->defaultFramebufferObject());
}

void VelocityTexture::upload(const Patch& patch, int firstColumn) {
    m_pixels.bind();
    m_pixels.allocate(patch.values->data(), static_cast<int>(std::span(*patch.values).size_bytes()));
    gl().glTexSubImage2D(GL_TEXTURE_2D, 0, 0, firstColumn, patch.samples.rows(), patch.samples.columns(), GL_RGBA,
                         GL_FLOAT, nullptr);
    m_pixels.release();
}

}  // namespace flumen
