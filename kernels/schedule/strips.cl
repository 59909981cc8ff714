// The marching schedules cut y into strips that overlap by two rims. A rim is computed but not stored: each step
// spoils one more cell of it. A side that is not periodic spoils nothing, so no rim is spent there.
typedef struct {
    int origin;      // y of the strip's first lane
    int first, end;  // the rows it stores
} Strip;

INLINE Strip stripOf(int index, int count, int width, int ny) {
    Strip strip;
    strip.origin = index * (width - 2 * RIM) - (PERIODIC_Y ? RIM : 0);
    strip.first = index == 0 ? 0 : strip.origin + RIM;
    strip.end = index == count - 1 ? ny : strip.origin + width - RIM;
    return strip;
}
