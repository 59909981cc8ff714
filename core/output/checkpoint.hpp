#pragma once
#include <filesystem>
#include <fstream>
#include "base/progress.hpp"
#include "solver/solver.hpp"

namespace flumen {

constexpr int checkpointFormat = 1;
/// The usual one. A checkpoint is known by its first bytes, whatever its name.
constexpr auto checkpointExtension = ".checkpoint";

/// A flow at one step, whose planes are fetched a few at a time.
struct FlowToSave {
    std::int64_t step = 0;
    std::vector<FixedSum> masses;
    std::function<PlaneBlocks(Range)> planes;

    /// It keeps `solver` by reference.
    static FlowToSave of(Solver& solver) {
        return {solver.step(), solver.keptMasses(), [&solver](Range range) { return solver.readPlanes(range); }};
    }
};

/// Replaces the file whole or not at all. `scene` must have its lattice speed.
void writeCheckpoint(const std::filesystem::path& path, const Scene& scene, const FlowToSave& flow);

/// A file that holds a scene and every population of its flow, in no device's layout. It stays open, so it can be read
/// even when a newer one has taken its name. For one thread at a time. What is wrong with it is thrown as an
/// InputError.
class Checkpoint {
public:
    /// Reads the scene, and sees that the flow is all there.
    explicit Checkpoint(std::string path);
    static bool isAt(const std::string& path);

    [[nodiscard]] const std::string& path() const { return m_path; }
    [[nodiscard]] const std::string& sceneText() const { return m_sceneText; }
    [[nodiscard]] const Scene& scene() const { return m_scene; }
    [[nodiscard]] int format() const { return m_format; }
    [[nodiscard]] std::int64_t step() const { return m_step; }

    /// Reads every band, and so checks its checksum.
    void verify() const;
    /// The solver keeps its own bodies. Cells that only the checkpoint's covered start at rest.
    void pourInto(Solver& solver) const;

private:
    [[noreturn]] void refuseAsDamaged() const;
    /// Returns the length of the record that starts where the file stands.
    [[nodiscard]] std::size_t beginRecord() const;
    [[nodiscard]] std::string readRecord() const;
    void readBands(const std::function<void(const std::shared_ptr<const PlaneBlock>&)>& take) const;

    std::string m_path;
    mutable std::ifstream m_file;
    std::streamoff m_size = 0;
    std::streamoff m_firstBand = 0;
    int m_format = 0;
    std::int64_t m_step = 0;
    int m_planesPerBand = 0;
    std::vector<FixedSum> m_masses;
    std::string m_sceneText;
    Scene m_scene;
};

/// `scene`, set to go on from a checkpoint. It needs that one's grid, precision, kinds of side and time step. If it
/// differs in anything else that moves the flow, it gains a warning.
Scene resumed(const std::shared_ptr<const Checkpoint>& checkpoint, Scene scene);
/// The same for its own scene, with these settings.
Scene resumedWith(const std::shared_ptr<const Checkpoint>& checkpoint, const std::vector<std::string>& settings);

/// As loadScene(), but it also opens a checkpoint, to go on from.
Scene loadSceneOrCheckpoint(const std::string& name, const std::vector<std::string>& settings = {},
                            const Progress& progress = {});

}  // namespace flumen
