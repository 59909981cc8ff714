#pragma once
#include <QLineEdit>

#include "document/wording.hpp"

namespace flumen {

/// A field that takes a typed number, refuses other text, and then shows the value in use again.
class NumberField : public QLineEdit {
public:
    explicit NumberField(const std::function<void(double)>& take) {
        connect(this, &QLineEdit::editingFinished, this, [this, take] {
            const std::optional<double> typed = isModified() ? typedNumber(text()) : std::nullopt;
            setModified(false);
            if (typed) take(*typed);
            setText(m_inUse);
            clearFocus();  // so that single keys are shortcuts again
        });
    }

    void setInUse(const std::string& value) {
        if (std::exchange(m_inUse, QString::fromStdString(value)) != QString::fromStdString(value) && !isModified())
            setText(m_inUse);
    }

private:
    QString m_inUse;
};

}  // namespace flumen
