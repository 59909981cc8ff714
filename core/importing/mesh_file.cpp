#include "importing/mesh_file.hpp"
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <algorithm>
#include <assimp/IOSystem.hpp>
#include <assimp/Importer.hpp>
#include <assimp/ProgressHandler.hpp>
#include <cmath>
#include <cstring>
#include <span>
#include "base/errors.hpp"
#include "base/files.hpp"
#include "importing/mesh_repair.hpp"

namespace flumen {
namespace {

constexpr std::size_t stlHead = 84;
constexpr std::size_t stlFacet = 50;

class NoOtherFiles : public Assimp::IOSystem {
public:
    bool Exists(const char* /*name*/) const override { return false; }
    [[nodiscard]] char getOsSeparator() const override { return '/'; }
    Assimp::IOStream* Open(const char* /*name*/, const char* /*mode*/) override { return nullptr; }
    void Close(Assimp::IOStream* /*stream*/) override {}
};

class Listener : public Assimp::ProgressHandler {
public:
    explicit Listener(Progress progress) : m_progress(std::move(progress)) {}
    bool Update(float done) override {
        m_progress(std::clamp(done, 0.F, 1.F));
        return true;
    }

private:
    Progress m_progress;
};

void checkCount(std::size_t triangles, const std::string& name) {
    if (triangles > mostFacets)
        throw InputError("{} has {} triangles, and the limit is {}. Export it more coarsely.", name, triangles,
                         mostFacets);
}

/// Three for each triangle.
std::vector<glm::vec3> cornersIn(std::string bytes, const char* format, const std::string& name,
                                 const Progress& progress) {
    Assimp::Importer importer;
    importer.SetIOHandler(new NoOtherFiles);
    importer.SetProgressHandler(new Listener(progress));
    const aiScene* scene = importer.ReadFileFromMemory(bytes.data(), bytes.size(), aiProcess_Triangulate, format);
    progress(1);  // Assimp takes a cancellation for a failure of its own
    if (scene == nullptr) throw InputError("{} cannot be read as a mesh: {}", name, importer.GetErrorString());
    std::string().swap(bytes);

    const std::span meshes(scene->mMeshes, scene->mNumMeshes);
    std::size_t faces = 0;
    for (const aiMesh* mesh : meshes) faces += mesh->mNumFaces;
    checkCount(faces, name);
    std::vector<glm::vec3> corners;
    corners.reserve(3 * faces);
    for (const aiMesh* mesh : meshes) {
        for (const aiFace& face : std::span(mesh->mFaces, mesh->mNumFaces)) {
            for (const unsigned index : std::span(face.mIndices, face.mNumIndices == 3 ? 3 : 0)) {
                const aiVector3D& corner = mesh->mVertices[index];
                if (!std::isfinite(corner.x + corner.y + corner.z))
                    throw InputError("{}: a corner of triangle {} is not a finite number.", name,
                                     corners.size() / 3 + 1);
                corners.emplace_back(corner.x, corner.y, corner.z);
            }
        }
    }
    return corners;
}

ShapeFile meshIn(std::string bytes, const char* format, const std::string& name, const Progress& progress) {
    ShapeFile file =
        repairedMesh(cornersIn(std::move(bytes), format, name, progress.stage(0.1, 0.6)), progress.stage(0.6, 1));
    if (file.model.vertices.empty()) throw InputError("{} has no triangles. Export it as a mesh with faces.", name);
    return file;
}

bool isText(std::string_view start) { return start.find('\0') == std::string_view::npos; }

std::string readText(const std::filesystem::path& path, std::size_t limit, std::string_view kind,
                     const Progress& progress) {
    std::string text = readFile(path, limit, kind, progress.stage(0, 0.1));
    if (text.starts_with("\ufeff")) text.erase(0, 3);
    return text;
}

}  // namespace

ShapeFile readStl(const std::filesystem::path& path, const Progress& progress) {
    const std::string start = readStart(path, 1024);
    if (isText(start)) {
        std::string text = readText(path, 3072 * mebibyte, "an STL in text", progress);
        std::ranges::transform(text, text.begin(), [](char letter) {
            return letter >= 'A' && letter <= 'Z' ? letter + 'a' - 'A' : letter;
        });
        text.erase(0, text.find_first_not_of(" \t\r\n"));
        if (!text.starts_with("solid"))
            throw InputError("{} is no STL: it is text that does not begin with \"solid\".", path.string());
        const std::string_view end =
            std::string_view(text).substr(text.size() - std::min<std::size_t>(text.size(), 1024));
        const std::size_t lastFacet = end.rfind("endfacet");
        if (end.find("solid", lastFacet == std::string_view::npos ? end.size() : lastFacet) == std::string_view::npos)
            throw InputError(
                R"({} has no triangles, or has been cut off: it does not end with "endfacet" and "endsolid".)",
                path.string());
        return meshIn(std::move(text), "stl", path, progress);
    }
    // A binary file too may begin with "solid", have bytes to spare, or leave its count at 0.
    const std::size_t held = (std::max<std::size_t>(file_size(path), stlHead) - stlHead) / stlFacet;
    std::uint32_t count = 0;
    if (held > 0) std::memcpy(&count, &start[stlHead - sizeof count], sizeof count);
    if (held == 0 || count > held)
        throw InputError("{} has been cut off, or is no STL: it holds {} triangles of {}.", path.string(), held,
                         held > 0 ? std::to_string(count) : "any");
    checkCount(count > 0 ? count : held, path);
    if (count == 0 && start.find_first_not_of('\0', stlHead) == std::string::npos)
        throw InputError("{} has no triangles.", path.string());
    if (count == 0) count = held;
    std::string bytes = readStart(path, stlHead + stlFacet * count, progress.stage(0, 0.1));
    bytes.resize(stlHead + stlFacet * count);
    std::fill_n(bytes.begin(), stlHead, ' ');
    std::memcpy(&bytes[stlHead - sizeof count], &count, sizeof count);
    return meshIn(std::move(bytes), "stl", path, progress);
}

ShapeFile readObj(const std::filesystem::path& path, const Progress& progress) {
    if (!isText(readStart(path, 1024)))
        throw InputError("{} is no Wavefront OBJ, which is text in UTF-8.", path.string());
    return meshIn(readText(path, 2048 * mebibyte, "an OBJ", progress), "obj", path, progress);
}

}  // namespace flumen
