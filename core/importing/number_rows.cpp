#include "importing/number_rows.hpp"
#include <QRegularExpression>
#include <QTextStream>
#include <cmath>
#include <optional>

namespace flumen {
namespace {

QStringList fieldsOf(QString line) {
    static const QRegularExpression remark("(#|!|//).*");
    static const QRegularExpression between(R"([\s\p{Z};|()\[\]\x{1a}]+|,?",?)");
    // Fortran's fixed columns let a minus sign touch the number before it.
    static const QRegularExpression touchingMinus(R"((?<=\d)(?=-\d*\.\d))");
    line.remove(remark).replace(u'\u2212', '-').replace(between, " ").replace(touchingMinus, " ");
    QStringList fields = QString(line + ' ').replace(", ", " ").split(' ', Qt::SkipEmptyParts);
    if (line.contains('.') || fields.size() < 2) return line.replace(',', ' ').split(' ', Qt::SkipEmptyParts);
    return fields.replaceInStrings(",", ".");
}

std::optional<double> numberIn(QString field) {
    bool isNumber = false;
    const double number = field.replace('d', "e", Qt::CaseInsensitive).toDouble(&isNumber);  // Fortran's 1.0D-3
    return isNumber && std::abs(number) < 1e30 ? std::optional(number) : std::nullopt;
}

NumberRow rowOf(const QString& text, int line) {
    using enum NumberRow::Kind;
    static const QRegularExpression placeholder(R"(^[-.*\x{2013}\x{2014}]{2,}$|^[\x{2013}\x{2014}]$)");
    const QStringList fields = fieldsOf(text);
    static const QRegularExpression bracketed(R"(\(\d*[.,]?\d+\))");
    NumberRow row{numbers, line, {}, text.contains(bracketed)};
    for (const QString& field : fields) {
        const std::optional<double> number = numberIn(field);
        if (!number) break;
        row.numbers.push_back(*number);
    }
    if (row.numbers.empty())
        row.kind = fields.empty()                                                         ? blank
                   : fields.size() == 2 && numberIn(fields[1]) && fields[0].contains('.') ? broken
                                                                                          : words;
    if (row.numbers.size() == 1) row.kind = fields.value(1).contains(placeholder) ? lacking : broken;
    return row;
}

}  // namespace

std::vector<NumberRow> numberRowsOf(std::string_view bytes) {
    QString text =
        QTextStream(QByteArray(bytes.data(), std::ssize(bytes))).readAll().normalized(QString::NormalizationForm_KC);
    std::vector<NumberRow> rows;
    int line = 0;
    for (const QStringView each : text.replace("\r\n", "\n").replace('\r', '\n').tokenize(u'\n')) {
        NumberRow row = each.isEmpty() ? NumberRow{} : rowOf(each.toString(), line + 1);
        if (row.kind != NumberRow::Kind::blank || rows.empty() || rows.back().kind != row.kind)
            rows.push_back(std::move(row));
        ++line;
    }
    return rows;
}

}  // namespace flumen
