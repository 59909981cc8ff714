#include "render/picture_texture.hpp"

#include <glm/vec4.hpp>

namespace flumen {

PictureTexture::PictureTexture() {
    m_pixels.create();
    m_pixels.setUsagePattern(QOpenGLBuffer::StreamDraw);
    gl().glGenFramebuffers(1, &m_reader);
}

PictureTexture::~PictureTexture() {
    gl().glFinish();
    for (const auto& [fence, picture] : m_beingRead) gl().glDeleteSync(fence);
    gl().glDeleteFramebuffers(1, &m_reader);
}

void PictureTexture::show(const std::shared_ptr<const Picture>& picture) {
    while (!m_beingRead.empty() && gl().glClientWaitSync(m_beingRead.front().first, 0, 0) != GL_TIMEOUT_EXPIRED) {
        gl().glDeleteSync(m_beingRead.front().first);
        m_beingRead.pop_front();
    }
    if (m_shown.lock() == picture) return;
    m_shown = picture;

    // A mesh changes its height at every frame. An odd one is never a power of two, for which Mesa would compile anew.
    if (!m_texture || m_texture->width() != picture->width || m_texture->height() < picture->height()) {
        m_texture = makeTexture(QOpenGLTexture::RGBA32F, {picture->width, roundUp(picture->height(), 128) + 1});
    }
    m_texture->bind(0);
    for (const Patch& patch : picture->patches)
        patch.texture ? copyShared(patch, picture->width) : upload(patch, picture->width);
    m_beingRead.emplace_back(gl().glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0), picture);
}

void PictureTexture::copyShared(const Patch& patch, int width) const {
    // Attaching it afresh is what makes another context's changes visible in this one.
    gl().glBindFramebuffer(GL_READ_FRAMEBUFFER, m_reader);
    gl().glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, patch.texture->name, 0);
    gl().glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, patch.rows.first, 0, 0, width, patch.rows.size());
    gl().glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, 0, 0);
    gl().glBindFramebuffer(GL_READ_FRAMEBUFFER, QOpenGLContext::currentContext()->defaultFramebufferObject());
}

void PictureTexture::upload(const Patch& patch, int width) {
    m_pixels.bind();
    m_pixels.allocate(patch.texels.get(), width * patch.rows.size() * static_cast<int>(sizeof(glm::vec4)));
    gl().glTexSubImage2D(GL_TEXTURE_2D, 0, 0, patch.rows.first, width, patch.rows.size(), GL_RGBA, GL_FLOAT, nullptr);
    m_pixels.release();
}

}  // namespace flumen
