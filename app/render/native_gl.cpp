#include "render/native_gl.hpp"

#include <QGuiApplication>

namespace flumen {

std::vector<cl_context_properties> sharingProperties(const QOpenGLContext& context) {
    const auto property = [](const void* handle) { return reinterpret_cast<cl_context_properties>(handle); };
    if (const auto* glx = context.nativeInterface<QNativeInterface::QGLXContext>()) {
        const auto* x11 = qGuiApp->nativeInterface<QNativeInterface::QX11Application>();
        return {CL_GL_CONTEXT_KHR, property(glx->nativeContext()), CL_GLX_DISPLAY_KHR, property(x11->display())};
    }
    if (const auto* egl = context.nativeInterface<QNativeInterface::QEGLContext>()) {
        return {CL_GL_CONTEXT_KHR, property(egl->nativeContext()), CL_EGL_DISPLAY_KHR, property(egl->display())};
    }
    return {};
}

}  // namespace flumen
