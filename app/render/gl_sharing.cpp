#include "render/gl_sharing.hpp"

#include <atomic>
#include <list>

#include "render/gl.hpp"
#include "render/native_gl.hpp"

namespace flumen {
namespace {

/// A texture as both sides know it. OpenCL's handle goes first, as the sharing extension demands.
class Twin {
public:
    Twin(const cl::Context& context, QSize size) : m_gl(makeTexture(QOpenGLTexture::RGBA32F, size)) {
        gl().glFinish();
        m_image = cl::ImageGL(context, CL_MEM_WRITE_ONLY, GL_TEXTURE_2D, 0, m_gl->textureId());
    }

    [[nodiscard]] bool isFree() const { return !*m_lent; }
    [[nodiscard]] bool holds(QSize size) const {
        return m_gl->width() >= size.width() && m_gl->height() >= size.height();
    }

    /// The loan may end on any thread, and after this is gone.
    std::shared_ptr<const SharedTexture> lend() {
        *m_lent = true;
        return {new SharedTexture{m_image(), m_gl->textureId()}, [lent = m_lent](const SharedTexture* texture) {
                    delete texture;
                    *lent = false;
                }};
    }

    /// Drivers neither list sharing when they have it nor always have it when they list it, so only trying tells.
    bool showsWhatIsWritten(const cl::CommandQueue& queue) {
        const CellFlow written{1, 2, 3, 4};
        const std::vector<cl::Memory> shared{m_image};
        queue.enqueueAcquireGLObjects(&shared);
        queue.enqueueWriteImage(m_image, CL_TRUE, {0, 0, 0}, {1, 1, 1}, 0, 0, &written);
        queue.enqueueReleaseGLObjects(&shared);
        queue.finish();
        std::vector<CellFlow> seen(static_cast<std::size_t>(m_gl->width()) * m_gl->height());
        m_gl->bind();
        gl().glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_FLOAT, seen.data());
        return seen.front() == written;
    }

private:
    std::unique_ptr<QOpenGLTexture> m_gl;
    cl::ImageGL m_image;
    std::shared_ptr<std::atomic<bool>> m_lent = std::make_shared<std::atomic<bool>>(false);
};

class GlSharing : public TextureSharing {
public:
    explicit GlSharing(QSurface& surface) {
        m_context.setShareContext(QOpenGLContext::globalShareContext());
        m_isCurrent = m_context.create() && m_context.shareContext() != nullptr && m_context.makeCurrent(&surface);
    }

    std::optional<cl::Context> makeContext(const std::vector<Device>& ofOnePlatform) override {
        const bool mayShare = std::ranges::any_of(ofOnePlatform, [](const Device& device) {
            return !device.isCpu || device.hasExtension("cl_khr_gl_sharing");
        });
        std::vector<cl_context_properties> properties = sharingProperties(m_context);
        if (!m_isCurrent || !mayShare || properties.empty()) return std::nullopt;
        properties.insert(properties.end(), {CL_CONTEXT_PLATFORM,
                                             reinterpret_cast<cl_context_properties>(ofOnePlatform[0].platform()), 0});
        std::vector<cl::Device> handles;
        std::ranges::transform(ofOnePlatform, std::back_inserter(handles), &Device::handle);
        try {
            const cl::Context context(handles, properties.data());
            for (const Device& device : ofOnePlatform) {
                if (device.handle.getInfo<CL_DEVICE_IMAGE_SUPPORT>() == CL_TRUE &&
                    Twin(context, {16, 16}).showsWhatIsWritten(cl::CommandQueue(context, device.handle))) {
                    m_pools[device.index].context = context;
                }
            }
            return context;
        } catch (const cl::Error&) {
            for (const Device& device : ofOnePlatform) m_pools.erase(device.index);
            return std::nullopt;
        }
    }

    std::shared_ptr<const SharedTexture> lend(const Device& device, const Sampling& samples) override {
        const auto pool = m_pools.find(device.index);
        if (pool == m_pools.end() || pool->second.refused) return nullptr;
        std::list<Twin>& twins = pool->second.twins;
        const QSize size(samples.rows(), samples.columns());
        for (Twin& twin : twins) {
            if (twin.isFree() && twin.holds(size)) return twin.lend();
        }
        twins.remove_if(std::mem_fn(&Twin::isFree));
        try {
            // A little large, so that zooming or moving a cut does not need new textures at every frame.
            constexpr int granule = 256;
            return twins
                .emplace_back(pool->second.context,
                              QSize(roundUp(size.width(), granule), roundUp(size.height(), granule)))
                .lend();
        } catch (const cl::Error&) {
            pool->second.refused = true;  // from now on this device copies
            return nullptr;
        }
    }

private:
    struct Pool {
        cl::Context context;
        std::list<Twin> twins;
        bool refused = false;
    };

    QOpenGLContext m_context;
    bool m_isCurrent = false;
    std::map<int, Pool> m_pools;  ///< by device, for those that can share
};

}  // namespace

std::unique_ptr<TextureSharing> makeGlSharing(QSurface& surface) { return std::make_unique<GlSharing>(surface); }

}  // namespace flumen
