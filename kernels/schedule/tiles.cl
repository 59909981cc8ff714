// The marching schedules cut y into strips that overlap by two rims, and each strip into tiles along x.
// A rim is computed but not stored: each step spoils one more cell of it. A side that is not periodic spoils nothing,
// so no rim is spent there.
typedef struct {
    int origin;            // y of the strip's first lane
    int firstRow, endRow;  // the rows it stores
    int first, end;        // the planes it stores; it may have none
} Tile;

INLINE Tile tileAt(struct TilePlace place, struct Pass pass, int ny) {
    Tile tile;
    tile.origin = place.strip * (WIDTH - 2 * RIM) - (PERIODIC_Y ? RIM : 0);
    tile.firstRow = place.strip == 0 ? 0 : tile.origin + RIM;
    tile.endRow = place.strip == pass.strips - 1 ? ny : tile.origin + WIDTH - RIM;
    tile.first = max(place.first, pass.first);
    tile.end = min(place.end, pass.end);
    return tile;
}
