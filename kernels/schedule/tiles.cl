// The marching schedules cut y, and in 3D z, into strips that overlap by two rims, and each strip into tiles along x.
// A rim is computed but not stored: each step spoils one more cell of it. The first strip starts a lead before cell 0.
typedef struct {
    int origin;      // of the strip's first lane
    int first, end;  // the cells that it stores
} Span;

typedef struct {
    Span y, z;
    int first, end;  // the planes it stores; it may have none
} Tile;

INLINE Span spanOf(int strip, int strips, int width, int lead, int cells) {
    const int origin = strip * (width - 2 * RIM) - lead;
    return (Span){origin, strip == 0 ? 0 : origin + RIM, strip == strips - 1 ? cells : origin + width - RIM};
}

INLINE Tile tileAt(struct TilePlace place, struct Pass pass, struct Constants constants) {
    const Span flat = {0, 0, 1};
    return (Tile){spanOf(place.yStrip, pass.yStrips, WIDTH, Y_LEAD, constants.ny),
                  D == 2 ? flat : spanOf(place.zStrip, pass.zStrips, DEPTH, Z_LEAD, constants.nz),
                  max(place.first, pass.first), min(place.end, pass.end)};
}
