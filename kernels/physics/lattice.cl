// The velocity set of this program, which has D dimensions. Once the loops are unrolled, all of this is constant.
// No link moves along more than two axes, so what holds for D2Q9 holds in each of D3Q19's three pairs of axes.
enum { Q = D == 2 ? 9 : 19, REST = Q / 2, CROSSING = D == 2 ? 3 : 5, SIDES = 2 * D, PAIRS = D == 2 ? 1 : 3 };
#define EACH(q) UNROLLED(q, Q)
#define EACH_HALF(q) UNROLLED(q, REST)  // for work on q and opposite(q) together
#define EACH_AXIS(axis) UNROLLED(axis, D)
#define EACH_PAIR(pair) UNROLLED(pair, PAIRS)
#define EACH_SIDE(side) UNROLLED(side, SIDES)

// A compiler will not unroll a loop whose body is long before its constants are folded, so the preprocessor repeats
// those.
#define ONCE(i, value, count, statement) \
    if ((value) < (count)) {             \
        enum { i = (value) };            \
        statement;                       \
    }
#define THRICE(i, first, count, statement) \
    ONCE(i, first, count, statement) ONCE(i, first + 1, count, statement) ONCE(i, first + 2, count, statement)
#define NINE_TIMES(i, first, statement) \
    THRICE(i, first, Q, statement) THRICE(i, first + 3, Q, statement) THRICE(i, first + 6, Q, statement)
#define FOR_EACH_SIDE(side, statement) THRICE(side, 0, SIDES, statement) THRICE(side, 3, SIDES, statement)
#if D == 2
// Short enough as a loop, and Mesa takes time that grows with the square of the source.
#define FOR_EACH(q, statement) \
    EACH(q) {                  \
        statement;             \
    }
#else
#define FOR_EACH(q, statement) NINE_TIMES(q, 0, statement) NINE_TIMES(q, 9, statement) ONCE(q, 18, Q, statement)
#endif

INLINE int c(int q, int axis) { return velocityIn(D, q, axis); }
INLINE int opposite(int q) { return Q - 1 - q; }
INLINE scalar weight36ths(int q) { return weight36thsIn(D, q); }
INLINE scalar weight(int q) { return weight36ths(q) / 36.f; }

// The direction that is q with its part along `axis` set to `sign`.
INLINE int with(int q, int axis, int sign) {
    return directionIn(D, axis == 0 ? sign : c(q, 0), axis == 1 ? sign : c(q, 1), axis == 2 ? sign : c(q, 2));
}
INLINE int mirrored(int q, int axis) { return with(q, axis, -c(q, axis)); }

// The first axis that q moves along, and the one besides `axis`. Where there is none, it is one that q is still along.
INLINE int firstAxisOf(int q) { return c(q, 0) ? 0 : c(q, 1) || D == 2 ? 1 : 2; }
INLINE int otherAxisOf(int q, int axis) {
    return axis != 2 && c(q, 2) ? 2 : axis == 0 || (axis == 2 && c(q, 1)) ? 1 : 0;
}
INLINE bool isDiagonal(int q) { return c(q, otherAxisOf(q, firstAxisOf(q))) != 0; }

// The pairs are xy, xz and yz.
INLINE int lowerOf(int pair) { return pair / 2; }
INLINE int upperOf(int pair) { return pair == 0 ? 1 : 2; }
INLINE int outsideOf(int pair) { return D == 2 ? 0 : 2 - pair; }
INLINE int pairOf(int axis, int other) { return axis + other - 1; }
INLINE int diagonalOf(int pair, int upperSign) { return with(with(REST, lowerOf(pair), 1), upperOf(pair), upperSign); }

// Whether population q, arriving in a cell on this side, comes from outside the box.
INLINE bool entersThrough(int side, int q) { return c(q, normalOf(side)) == inwardSign(side); }

typedef struct {
    real along[D];
} Vector;

INLINE real projected(int q, Vector v) {
    real sum = -0.f;
    EACH_AXIS(axis) sum += signedBy(c(q, axis), v.along[axis]);
    return sum;
}

INLINE real dotOf(Vector a, Vector b) {
    real sum = a.along[0] * b.along[0];
    UNROLLED(i, D - 1) sum = fma(a.along[i + 1], b.along[i + 1], sum);
    return sum;
}

INLINE Vector scaled(real factor, Vector v) {
    EACH_AXIS(axis) v.along[axis] *= factor;
    return v;
}
