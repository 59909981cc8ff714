#include "render/gl.hpp"

#include <QOpenGLVersionFunctionsFactory>

#include <QOpenGLContext>
#include <QOpenGLPixelTransferOptions>
#include "base/embedded.hpp"
#include "base/errors.hpp"

namespace flumen {

const EmbeddedFiles& shaderFiles();

Gl& gl() { return *QOpenGLVersionFunctionsFactory::get<Gl>(); }

bool drawsInSoftware() {
    return QByteArray(reinterpret_cast<const char*>(gl().glGetString(GL_RENDERER))).contains("llvmpipe");
}

QOpenGLShaderProgram* linkShaders(const std::string& vertex, const std::string& fragment, const std::string& defined) {
    QOpenGLContext* context = QOpenGLContext::currentContext();
    const QString key = QString::fromStdString(vertex + ' ' + fragment + ' ' + defined);
    if (auto* linked = context->findChild<QOpenGLShaderProgram*>(key)) return linked;
    auto* program = new QOpenGLShaderProgram(context);
    program->setObjectName(key);
    for (const auto& [name, stage] :
         {std::pair(vertex + ".vert", QOpenGLShader::Vertex), std::pair(vertex + ".geom", QOpenGLShader::Geometry),
          std::pair((fragment.empty() ? vertex : fragment) + ".frag", QOpenGLShader::Fragment)}) {
        const auto file = shaderFiles().find(name);
        if (file == shaderFiles().end()) continue;
        const std::string source = fmt::format("{}{}\n{}", shaderFiles().at("common.glsl"),
                                               defined.empty() ? "" : "#define " + defined, file->second);
        if (!program->addShaderFromSourceCode(stage, source.c_str())) qFatal("%s", qPrintable(program->log()));
    }
    if (!program->link()) qFatal("%s", qPrintable(program->log()));
    program->bind();
    setColours(*program, speedColours);
    return program;
}

void setColours(QOpenGLShaderProgram& program, const ColourMap& map) {
    std::vector<QVector3D> colours;
    colours.reserve(map.size());
    for (const QColor colour : map) colours.emplace_back(colour.redF(), colour.greenF(), colour.blueF());
    program.setUniformValueArray("colours", colours.data(), static_cast<int>(colours.size()));
}

void orderLikeTheScreen(const QOpenGLFramebufferObject& target) {
    bindTexture(2, target.texture());
    gl().glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, target.width(), target.height(), 0, GL_BGRA, GL_UNSIGNED_BYTE,
                      nullptr);
}

void provideTarget(std::unique_ptr<QOpenGLFramebufferObject>& target, QSize size, GLenum format) {
    if (target && target->size() == size) return;
    gl().glActiveTexture(GL_TEXTURE2);  // which holds nothing for long
    target =
        std::make_unique<QOpenGLFramebufferObject>(size, QOpenGLFramebufferObject::NoAttachment, GL_TEXTURE_2D, format);
    bindTexture(2, target->texture());
    if (format == GL_RGBA8) orderLikeTheScreen(*target);
    for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
        gl().glTexParameteri(GL_TEXTURE_2D, filter, GL_LINEAR);
}

void bindTexture(unsigned unit, GLuint texture) {
    gl().glActiveTexture(GL_TEXTURE0 + unit);
    gl().glBindTexture(GL_TEXTURE_2D, texture);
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

std::unique_ptr<QOpenGLTexture> makeByteTexture(QSize size, const std::uint8_t* texels) {
    std::unique_ptr<QOpenGLTexture> texture = makeTexture(QOpenGLTexture::R8_UNorm, size);
    QOpenGLPixelTransferOptions unpadded;
    unpadded.setAlignment(1);
    texture->setData(QOpenGLTexture::Red, QOpenGLTexture::UInt8, texels, &unpadded);
    return texture;
}

}  // namespace flumen
