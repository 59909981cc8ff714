#include "output/checkpoint.hpp"
#include <charconv>
#include <cstring>

#include "base/files.hpp"
#include "base/packing.hpp"
#include "base/parallel.hpp"
#include "base/system.hpp"
#include "lattice/velocity_set.hpp"
#include "scene/catalogue.hpp"
#include "scene/scene_reader.hpp"
#include "scene/scene_writer.hpp"

namespace flumen {
namespace {

constexpr std::string_view signature = "Flumen checkpoint, format ";

/// How populations lie in a band of planes. In the file they have no padding, and the bytes of like significance are
/// together, since signs and exponents pack far better than the rest.
class BandLayout {
public:
    explicit BandLayout(const Scene& scene)
        : m_plan(sketchPlan(scene)),
          m_directions(VelocitySet::of(scene.grid).size()),
          m_width(planeBytes(m_plan) / m_directions / layoutOf(scene.grid).pitch) {}

    [[nodiscard]] std::size_t bytesIn(Range planes) const {
        return m_width * m_directions * m_plan.grid.cellsPerPlane() * planes.size();
    }
    [[nodiscard]] std::vector<Range> bands(int planesPerBand) const {
        std::vector<Range> all;
        for (int x = 0; x < m_plan.grid.nx; x += planesPerBand)
            all.push_back({x, std::min(x + planesPerBand, m_plan.grid.nx)});
        return all;
    }

    [[nodiscard]] std::string gather(Range band, const PlaneBlocks& blocks) const {
        std::string bytes(bytesIn(band), '\0');
        for (const auto& block : blocks)
            forEachByte(band, *block,
                        [&](std::size_t place, std::byte value) { bytes[place] = static_cast<char>(value); });
        return bytes;
    }
    [[nodiscard]] PlaneBlock scatter(Range band, const std::string& bytes) const {
        const std::size_t size = planeBytes(m_plan) * band.size();
        PlaneBlock block{band, {allocatePages(size), freePages}};
        std::memset(block.memory.get(), 0, size);
        forEachByte(band, block,
                    [&](std::size_t place, std::byte& value) { value = static_cast<std::byte>(bytes[place]); });
        return block;
    }

private:
    void forEachByte(Range band, const PlaneBlock& block, const auto& visit) const {
        const Grid grid = m_plan.grid;
        const PlaneLayout layout = layoutOf(grid);
        const std::size_t width = m_width;
        const std::size_t values = bytesIn(band) / width;
        const Range planes = band.within(block.planes);
        for (std::size_t array = 0; array < m_directions * planes.size(); ++array) {
            for (int z = 0; z < grid.nz; ++z) {
                std::byte* row = block.memory.get() +
                                 width * ((array + m_directions * (planes.first - block.planes.first)) * layout.pitch +
                                          layout.spotOf(0, z));
                const std::size_t first =
                    ((array + m_directions * (planes.first - band.first)) * grid.nz + z) * grid.ny;
                for (std::size_t byte = 0; byte < width; ++byte) {
                    for (int y = 0; y < grid.ny; ++y) visit(byte * values + first + y, row[y * width + byte]);
                }
            }
        }
    }

    Plan m_plan;
    std::size_t m_directions;
    std::size_t m_width;  ///< of a value
};

/// What moves the flow, as text. Bodies count by their bounds, since writing one may round it.
std::string driversOf(const Scene& scene) {
    Scene bare{.grid = scene.grid,
               .viscosity = scene.viscosity,
               .acceleration = scene.acceleration,
               .sides = scene.sides,
               .bodies = scene.bodies,
               .method = scene.method};
    const auto rounded = [&](Point point) {
        return Point{glm::round(point.value / scene.cellSize.value * 64.0 + 0.123) + 0.0};
    };
    for (Body& body : bare.bodies)
        body = {"",
                Box{rounded(boundsOf(body.shape).min), rounded(boundsOf(body.shape).max)},
                body.erases,
                body.velocity,
                {glm::vec3(body.spin.value)}};
    return writeScene(bare);
}

}  // namespace

void writeCheckpoint(const std::filesystem::path& path, const Scene& scene, const FlowToSave& flow) {
    NewFile file(path);
    const auto writeRecord = [&](const std::string& frame) {
        file.write(bytesOf(std::array{std::uint64_t{frame.size()}}));
        file.write(frame);
    };
    const BandLayout layout(scene);
    const auto planesPerBand =
        static_cast<int>(std::min<std::size_t>(divideUp(8 * mebibyte, layout.bytesIn({0, 1})), scene.grid.nx));
    std::vector<std::uint64_t> head{static_cast<std::uint64_t>(flow.step), static_cast<std::uint64_t>(planesPerBand)};
    head.insert(head.end(), flow.masses.begin(), flow.masses.end());

    file.write(fmt::format("{}{}\n", signature, checkpointFormat));
    writeRecord(compressed(bytesOf(head)));
    writeRecord(compressed(writeScene(scene)));
    onEveryCore(
        layout.bands(planesPerBand),
        [&](Range band) {
            return [&layout, band, blocks = flow.planes(band)] { return compressed(layout.gather(band, blocks)); };
        },
        writeRecord);
    file.commit();
}

bool Checkpoint::isAt(const std::string& path) {
    std::error_code unreadable;
    return std::filesystem::is_regular_file(path, unreadable) &&
           (extensionOf(path) == checkpointExtension || readStart(path, signature.size()) == signature);
}

Checkpoint::Checkpoint(std::string path)
    : m_path(std::move(path)), m_file(m_path, std::ios::binary | std::ios::ate), m_size(m_file.tellg()) {
    const std::string start = readStart(m_path, signature.size() + 10);
    if (!start.starts_with(signature))
        throw InputError("{} is {}.", m_path, start.empty() ? "empty" : "no checkpoint of Flumen's");
    const char* end = std::from_chars(&start[signature.size()], &start[start.size()], m_format).ptr;
    if (m_format < 1 || *end != '\n') refuseAsDamaged();
    if (m_format > checkpointFormat)
        throw InputError("{} has format {}, and {} is the newest that this Flumen reads. Update Flumen.", m_path,
                         m_format, checkpointFormat);
    m_file.seekg(end + 1 - start.data());

    const auto readWhole = [&] {
        std::optional<std::string> bytes = decompressed(readRecord(), 1024 * mebibyte);
        if (!bytes) refuseAsDamaged();
        return std::move(*bytes);
    };
    const std::string bytes = readWhole();
    std::vector<std::uint64_t> head(bytes.size() / sizeof(std::uint64_t));
    if (head.size() < 2) refuseAsDamaged();
    std::memcpy(head.data(), bytes.data(), bytesOf(head).size());
    m_sceneText = readWhole();
    m_scene = parseScene(m_sceneText, m_path);
    if (head[0] > std::uint64_t{1} << 60 || head[1] < 1 || std::cmp_greater(head[1], m_scene.grid.nx) ||
        !m_scene.latticeSpeed)
        refuseAsDamaged();
    m_step = static_cast<std::int64_t>(head[0]);
    m_planesPerBand = static_cast<int>(head[1]);
    m_masses.assign(head.begin() + 2, head.end());

    m_firstBand = m_file.tellg();
    for (int x = 0; x < m_scene.grid.nx; x += m_planesPerBand)
        m_file.seekg(static_cast<std::streamoff>(beginRecord()), std::ios::cur);
}

void Checkpoint::refuseAsDamaged() const {
    throw InputError("{} is damaged, or has been cut off. Use an earlier checkpoint.", m_path);
}

std::size_t Checkpoint::beginRecord() const {
    std::uint64_t length = 0;
    if (!m_file.read(reinterpret_cast<char*>(&length), sizeof length) ||
        std::cmp_greater(length, m_size - m_file.tellg()))
        refuseAsDamaged();
    return length;
}

std::string Checkpoint::readRecord() const {
    std::string frame(beginRecord(), '\0');
    if (!m_file.read(frame.data(), std::ssize(frame))) refuseAsDamaged();
    return frame;
}

void Checkpoint::readBands(const std::function<void(const std::shared_ptr<const PlaneBlock>&)>& take) const {
    const BandLayout layout(m_scene);
    m_file.seekg(m_firstBand);
    const auto jobFor = [&](Range band) {
        return [&, band, frame = readRecord()] {
            const std::optional<std::string> bytes = decompressed(frame, layout.bytesIn(band));
            if (!bytes || bytes->size() != layout.bytesIn(band)) refuseAsDamaged();
            return std::make_shared<const PlaneBlock>(layout.scatter(band, *bytes));
        };
    };
    onEveryCore(layout.bands(m_planesPerBand), jobFor, take);
}

void Checkpoint::verify() const {
    readBands([](const auto&) {});
}

void Checkpoint::pourInto(Solver& solver) const {
    const std::vector<Body> bodies = solver.scene().bodies;
    const SolidMask& mask = solver.geometry().mask();
    if (bodies != m_scene.bodies && mask != SolidMask(mask.box(), m_scene.bodies, solver.plan().scale))
        solver.setBodies(m_scene.bodies);
    readBands([&](const std::shared_ptr<const PlaneBlock>& block) { solver.writePlanes({block}); });
    solver.goOnFrom(m_step, m_masses);
    solver.setBodies(bodies);
}

Scene resumed(const std::shared_ptr<const Checkpoint>& checkpoint, Scene scene) {
    const Scene& saved = checkpoint->scene();
    const auto require = [&](bool holds, std::string_view what) {
        if (!holds)
            throw InputError(
                "{} was saved with {}, and this scene differs in that. To go on with its own scene, name no other.",
                checkpoint->path(), what);
    };
    const auto isNear = [](double one, double other) { return std::abs(one / other - 1) < 1e-12; };
    if (!scene.latticeSpeed)
        scene.latticeSpeed = *saved.latticeSpeed * (scene.referenceSpeed.value / saved.referenceSpeed.value);
    require(scene.grid == saved.grid && isNear(scene.cellSize.value, saved.cellSize.value),
            fmt::format("{} cells of {:g} m", saved.grid.text(), saved.cellSize.value));
    require(scene.method.precision == saved.method.precision,
            fmt::format("the precision {}", precisionNames[static_cast<int>(saved.method.precision)]));
    require(isNear(*scene.latticeSpeed / scene.referenceSpeed.value, *saved.latticeSpeed / saved.referenceSpeed.value),
            fmt::format("a lattice speed of {} at {} m/s", *saved.latticeSpeed, saved.referenceSpeed.value));
    for (const Side side : allSides) {
        const SideType type = saved.sides[side].type;
        require(scene.sides[side].type == type,
                fmt::format("a {} side of the type \"{}\"", sideNames[side], sideTypeNames[static_cast<int>(type)]));
    }
    if (driversOf(scene) != driversOf(saved))
        scene.warnings.push_back(fmt::format(
            "{} was saved with other bodies, sides, fluid or collision. Its flow goes on with this scene's.",
            checkpoint->path()));
    scene.lesson.reset();
    scene.checkpoint = checkpoint;
    return scene;
}

Scene resumedWith(const std::shared_ptr<const Checkpoint>& checkpoint, const std::vector<std::string>& settings) {
    return resumed(checkpoint, settings.empty() ? checkpoint->scene()
                                                : parseScene(checkpoint->sceneText(), checkpoint->path(), settings));
}

Scene loadSceneOrCheckpoint(const std::string& name, const std::vector<std::string>& settings,
                            const Progress& progress) {
    return Checkpoint::isAt(name) ? resumedWith(std::make_shared<const Checkpoint>(name), settings)
                                  : loadScene(name, settings, progress);
}

}  // namespace flumen
