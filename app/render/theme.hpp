#pragma once
#include <QColor>
#include <array>

namespace flumen {

/// Colours at even steps.
using ColourMap = std::array<QRgb, 9>;

/// The colours that Qt, ImGui and the flow share.
struct Theme {
    QColor backdrop;  ///< around the flow
    QColor panel;
    QColor field;  ///< of inputs, and of empty bars
    QColor text;
    QColor faintText;
    QColor accent;
    QColor warning;
    QColor solid;
    QColor transfer;
    ColourMap signedColours;  ///< blue against orange, which colour-blind viewers can tell apart
};

inline Theme darkTheme() {
    return {0x111318, 0x1c1f27,
            0x2c313d, 0xe8eaf0,
            0x9aa1b2, 0x4c9be8,
            0xffb454, 0xe4e7ee,
            0xf2f4f8, {0xb4dcff, 0x56a8f0, 0x2c6cb0, 0x1d3d66, 0x1a1d25, 0x5a3214, 0xa85c18, 0xee9430, 0xffd9a0}};
}
inline Theme lightTheme() {
    return {0xe6e9ef, 0xf8f9fb,
            0xdde1ea, 0x1a1d24,
            0x596070, 0x1f6fc4,
            0xa85200, 0xc9ceda,
            0x2a2f3a, {0x0b3d80, 0x2468ba, 0x6ba6de, 0xb9d7f2, 0xfcfcfc, 0xfdd5a8, 0xf3a04c, 0xcc6410, 0x7f3606}};
}

/// The spacing grid, in pixels.
constexpr int gap = 8;

/// From the palette of Okabe and Ito, which colour-blind viewers can tell apart.
inline QColor slabColour(int id) {
    constexpr std::array<QRgb, 7> colours{0x56b4e9, 0xe69f00, 0xcc79a7, 0x009e73, 0xd55e00, 0x0072b2, 0xf0e442};
    return colours[id % colours.size()];
}

/// Viridis (van der Walt and Smith).
constexpr ColourMap speedColours{0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c,
                                 0x28ae80, 0x5ec962, 0xaddc30, 0xfde725};

}  // namespace flumen
