#include "render/gl.hpp"

#include <QOpenGLVersionFunctionsFactory>

#include "base/embedded.hpp"
#include "base/errors.hpp"
#include "render/theme.hpp"

namespace flumen {

const EmbeddedFiles& shaderFiles();

Gl& gl() { return *QOpenGLVersionFunctionsFactory::get<Gl>(); }

bool drawsInSoftware() {
    return QByteArray(reinterpret_cast<const char*>(gl().glGetString(GL_RENDERER))).contains("llvmpipe");
}

std::unique_ptr<QOpenGLShaderProgram> linkShaders(const std::string& name) {
    auto program = std::make_unique<QOpenGLShaderProgram>();
    for (const auto& [suffix, stage] :
         {std::pair(".vert", QOpenGLShader::Vertex), std::pair(".geom", QOpenGLShader::Geometry),
          std::pair(".frag", QOpenGLShader::Fragment)}) {
        const auto file = shaderFiles().find(name + suffix);
        if (file == shaderFiles().end()) continue;
        const std::string source = fmt::format("{}{}", shaderFiles().at("common.glsl"), file->second);
        if (!program->addShaderFromSourceCode(stage, source.c_str())) qFatal("%s", qPrintable(program->log()));
    }
    if (!program->link()) qFatal("%s", qPrintable(program->log()));
    std::vector<QVector3D> colours;
    colours.reserve(speedColours.size());
    for (const QColor colour : speedColours) colours.emplace_back(colour.redF(), colour.greenF(), colour.blueF());
    program->bind();
    program->setUniformValueArray("colours", colours.data(), static_cast<int>(colours.size()));
    return program;
}

std::unique_ptr<QOpenGLTexture> makeTexture(QOpenGLTexture::TextureFormat format, QSize size) {
    auto texture = std::make_unique<QOpenGLTexture>(QOpenGLTexture::Target2D);
    texture->setFormat(format);
    texture->setSize(size.width(), size.height());
    texture->setMipLevels(1);
    texture->setMinMagFilters(QOpenGLTexture::Linear, QOpenGLTexture::Linear);
    texture->setWrapMode(QOpenGLTexture::ClampToEdge);
    texture->allocateStorage();
    return texture;
}

}  // namespace flumen
