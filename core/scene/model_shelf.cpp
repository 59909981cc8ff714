#include "scene/model_shelf.hpp"
#include "base/errors.hpp"
#include "importing/shape_file.hpp"

namespace flumen {

std::shared_ptr<const Model> ModelShelf::at(const Entry& path) {
    std::shared_ptr<const Model>& model = m_models[path.text()];
    if (!model) model = std::make_shared<const Model>(read(path));
    return model;
}

Model ModelShelf::read(const Entry& path) {
    std::string name = path.text();
    if (const std::optional<Entry> text = m_embedded ? m_embedded->find(name) : std::nullopt) {
        std::optional<Model> model = unpacked(text->text());
        if (!model) text->refuse("is damaged. Remove it, and put the file of that name beside the scene.");
        model->name = name;
        return std::move(*model);
    }
    std::ranges::replace(name, '\\', '/');  // as it is typed on Windows
    try {
        ShapeFile file = readShapeFile(m_folder / name, m_progress);
        warnings.insert(warnings.end(), file.warnings.begin(), file.warnings.end());
        return std::move(file.model);
    } catch (const InputError& refusal) {
        path.refuse(fmt::format("is refused. {}", refusal.what()));
    }
}

}  // namespace flumen
