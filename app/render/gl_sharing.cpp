#include "render/gl_sharing.hpp"

#include <atomic>
#include <bit>
#include <list>

#include "render/gl.hpp"
#include "render/native_gl.hpp"

namespace flumen {
namespace {

/// A little more, so that zooming or moving a cut does not need new textures at every frame.
int roomFor(int texels) { return roundUp(texels, std::max(static_cast<int>(std::bit_floor(texels + 0U)) / 4, 32)); }

/// A texture as both sides know it. OpenCL's handle goes first, as the sharing extension demands.
class Twin {
public:
    Twin(const cl::Context& context, QSize size) : m_gl(makeTexture(QOpenGLTexture::RGBA32F, size)) {
        gl().glFinish();
        m_image = cl::ImageGL(context, CL_MEM_WRITE_ONLY, GL_TEXTURE_2D, 0, m_gl->textureId());
    }

    [[nodiscard]] bool isFree() const { return !*m_lent; }
    /// A driver may copy the whole texture each time, so one that is much too large will not do.
    [[nodiscard]] bool suits(QSize size) const {
        const auto fits = [](int has, int needs) { return has >= needs && has <= 2 * roomFor(needs); };
        return fits(m_gl->width(), size.width()) && fits(m_gl->height(), size.height());
    }

    /// The loan may end on any thread, and after this is gone.
    std::shared_ptr<const SharedTexture> lend(const std::shared_ptr<std::atomic<bool>>& isRefused) {
        *m_lent = true;
        return {new SharedTexture{m_image(), m_gl->textureId(), isRefused},
                [lent = m_lent](const SharedTexture* texture) {
                    delete texture;
                    *lent = false;
                }};
    }

    /// Drivers neither list sharing when they have it nor always have it when they list it, so only trying tells.
    bool showsWhatIsWritten(const cl::CommandQueue& queue) {
        const CellFlow written{{1, 2, 3}, 4};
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

    std::shared_ptr<const SharedTexture> lend(const Device& device, int width, int height) override {
        const auto pool = m_pools.find(device.index);
        if (pool == m_pools.end() || *pool->second.isRefused) return nullptr;
        std::list<Twin>& twins = pool->second.twins;
        const auto found = std::ranges::find_if(twins, [&](const Twin& twin) {
            return twin.isFree() && twin.suits({width, height});
        });
        if (found != twins.end()) {
            twins.splice(twins.begin(), twins, found);
            return twins.front().lend(pool->second.isRefused);
        }
        // Enough for every picture of a 3D view, in each of the frames under way.
        constexpr int mostKeptFree = 12;
        twins.remove_if([free = 0](const Twin& twin) mutable { return twin.isFree() && ++free > mostKeptFree; });
        try {
            return twins.emplace_front(pool->second.context, QSize(roomFor(width), roomFor(height)))
                .lend(pool->second.isRefused);
        } catch (const cl::Error&) {
            *pool->second.isRefused = true;  // from now on this device copies
            return nullptr;
        }
    }

private:
    struct Pool {
        cl::Context context;
        std::list<Twin> twins;  ///< the last to be lent first
        std::shared_ptr<std::atomic<bool>> isRefused = std::make_shared<std::atomic<bool>>(false);
    };

    QOpenGLContext m_context;
    bool m_isCurrent = false;
    std::map<int, Pool> m_pools;  ///< by device, for those that can share
};

}  // namespace

std::unique_ptr<TextureSharing> makeGlSharing(QSurface& surface) { return std::make_unique<GlSharing>(surface); }

}  // namespace flumen
