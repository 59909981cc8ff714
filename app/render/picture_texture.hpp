#pragma once
#include <QOpenGLBuffer>
#include <deque>

#include "render/gl.hpp"
#include "solver/picture.hpp"

namespace flumen {

/// The slabs' patches, shared or copied, joined in one texture.
class PictureTexture {
public:
    PictureTexture();
    PictureTexture(const PictureTexture&) = delete;
    PictureTexture& operator=(const PictureTexture&) = delete;
    ~PictureTexture();

    /// The texture may be higher than the picture, which must not be empty.
    void show(const std::shared_ptr<const Picture>& picture);
    void bind(unsigned unit) { m_texture->bind(unit); }

private:
    void copyShared(const Patch& patch, int width) const;
    void upload(const Patch& patch, int width);

    std::unique_ptr<QOpenGLTexture> m_texture;
    QOpenGLBuffer m_pixels{QOpenGLBuffer::PixelUnpackBuffer};
    GLuint m_reader = 0;
    std::weak_ptr<const Picture> m_shown;
    /// Holding a picture keeps its textures from OpenCL, until GL has finished with them.
    std::deque<std::pair<GLsync, std::shared_ptr<const Picture>>> m_beingRead;
};

}  // namespace flumen
