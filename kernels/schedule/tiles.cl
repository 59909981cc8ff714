// The marching schedules cut y into strips that overlap by two rims, and each strip into tiles along x.
// A rim is computed but not stored: each step
// spoils one more cell of it. A side that is not periodic spoils nothing, so no rim is spent there.
typedef struct {
    int origin;            // y of the strip's first lane
    int firstRow, endRow;  // the rows it stores
    int first, end;        // the planes it stores; it may have none
} Tile;

INLINE Tile tileOfGroup(struct Pass pass, int ny) {
    const int strip = get_group_id(0);
    const bool lowest = strip == 0, highest = strip == get_num_groups(0) - 1;
    const int length = lowest || highest ? pass.planesPerSideTile : pass.planesPerTile;
    Tile tile;
    tile.origin = strip * (WIDTH - 2 * RIM) - (PERIODIC_Y ? RIM : 0);
    tile.firstRow = lowest ? 0 : tile.origin + RIM;
    tile.endRow = highest ? ny : tile.origin + WIDTH - RIM;
    tile.first = pass.first + get_group_id(1) * length;
    tile.end = min(tile.first + length, pass.end);
    return tile;
}
