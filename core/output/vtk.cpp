#include "output/vtk.hpp"
#include <fstream>
#include "base/files.hpp"
#include "base/packing.hpp"

namespace flumen {
namespace {

constexpr auto collectionName = "flow.pvd";
constexpr std::string_view beforeStep = R"(file="flow_)";

/// Runs of whole rows along x, in VTK's order. It has x run fastest, which is our slowest.
std::vector<CellBox> runsOf(const Grid& grid) {
    constexpr int cellsAtOnce = 1 << 21;
    const int rows = divideUp(cellsAtOnce, grid.nx);
    const int layers = divideUp(rows, grid.ny);
    std::vector<CellBox> runs;
    for (int z = 0; z < grid.nz; z += layers) {
        for (int y = 0; y < grid.ny; y += rows)
            runs.push_back(grid.box().within({grid.box().x, {y, y + rows}, {z, z + layers}}));
    }
    return runs;
}

void writeImageData(const std::filesystem::path& path, Solver& solver, double gauge, Seconds time) {
    const Grid& grid = solver.plan().grid;
    const Scale& scale = solver.plan().scale;
    const auto cells = static_cast<std::uint64_t>(grid.cells());
    const std::array<std::uint64_t, 3> widths{sizeof(glm::vec3), sizeof(float), 1};
    std::array<std::uint64_t, 4> starts{};
    for (std::size_t i = 0; i < widths.size(); ++i) starts[i + 1] = starts[i] + sizeof cells + cells * widths[i];
    const std::string head = fmt::format(R"(<?xml version="1.0"?>
<VTKFile type="ImageData" version="1.0" byte_order="LittleEndian" header_type="UInt64">
  <ImageData WholeExtent="{0}" Origin="{1} {1} {2}" Spacing="{3} {3} {3}">
    <FieldData>
      <DataArray type="Float64" Name="TimeValue" NumberOfTuples="1" format="ascii">{4}</DataArray>
    </FieldData>
    <Piece Extent="{0}">
      <PointData Vectors="velocity" Scalars="pressure">
        <DataArray type="Float32" Name="velocity" NumberOfComponents="3" format="appended" offset="0"/>
        <DataArray type="Float32" Name="pressure" format="appended" offset="{5}"/>
        <DataArray type="UInt8" Name="solid" format="appended" offset="{6}"/>
      </PointData>
    </Piece>
  </ImageData>
  <AppendedData encoding="raw">
_)",
                                         fmt::format("0 {} 0 {} 0 {}", grid.nx - 1, grid.ny - 1, grid.nz - 1),
                                         scale.cell.value / 2, grid.dimensions() == 3 ? scale.cell.value / 2 : 0,
                                         scale.cell.value, time.value, starts[1], starts[2]);

    NewFile file(path);
    file.write(head);
    for (std::size_t i = 0; i < widths.size(); ++i) {
        file.seek(head.size() + starts[i]);
        file.write(bytesOf(std::array{cells * widths[i]}));
    }
    for (std::uint64_t done = 0; const CellBox& run : runsOf(grid)) {
        const FlowField flow = solver.readFlow(run);
        std::vector<glm::vec3> velocity(run.count());
        std::vector<float> pressure(run.count());
        std::vector<std::uint8_t> solid(run.count());
        // A few planes at a time, so that both orders stay in the cache.
        for (int x = 0; x < grid.nx; x += 16) {
            run.with(0, {0, 1}).forEach([&](glm::ivec3 cell) {
                const std::size_t row = run.with(0, {0, 1}).indexOf(cell) * grid.nx;
                for (cell.x = x; cell.x < std::min(x + 16, grid.nx); ++cell.x) {
                    const CellFlow& here = flow.at(cell);
                    solid[row + cell.x] = here.isFluid() ? 0 : 1;
                    if (!here.isFluid()) continue;
                    velocity[row + cell.x] = scale.velocity(here.u).value;
                    pressure[row + cell.x] = static_cast<float>(scale.pressure(here.excess - gauge).value);
                }
            });
        }
        for (std::size_t i = 0; const std::string_view bytes : {bytesOf(velocity), bytesOf(pressure), bytesOf(solid)}) {
            file.seek(head.size() + starts[i] + sizeof cells + done * widths[i]);
            file.write(bytes);
            ++i;
        }
        done += run.count();
    }
    file.write("\n  </AppendedData>\n</VTKFile>\n");
    file.commit();
}

}  // namespace

VtkSeries::VtkSeries(std::filesystem::path folder, std::int64_t firstStep) : m_folder(std::move(folder)) {
    std::ifstream earlier(m_folder / collectionName);
    for (std::string line; std::getline(earlier, line);) {
        const std::size_t name = line.find(beforeStep);
        if (name != std::string::npos && std::atoll(&line[name + beforeStep.size()]) < firstStep)
            m_entries += line + '\n';
    }
}

void VtkSeries::add(Solver& solver, double gauge) {
    const Seconds time = solver.plan().scale.time(static_cast<double>(solver.step()));
    const std::string name = fmt::format("flow_{:08}.vti", solver.step());
    writeImageData(m_folder / name, solver, gauge, time);
    m_entries += fmt::format("    <DataSet timestep=\"{}\" file=\"{}\"/>\n", time.value, name);
    saveFile(m_folder / collectionName, fmt::format(R"(<?xml version="1.0"?>
<VTKFile type="Collection" version="1.0" byte_order="LittleEndian">
  <Collection>
{}  </Collection>
</VTKFile>
)",
                                                    m_entries));
}

}  // namespace flumen
