// The number types of the physics. LANES cells along y are computed at once.
// Contraction is off and every fma is spelled out, so each schedule rounds alike and gives the same bits.
#pragma OPENCL FP_CONTRACT OFF

#define INLINE static inline __attribute__((always_inline))
#define UNROLLED(i, count) _Pragma("unroll") for (int i = 0; i < (count); ++i)
#define EACH(q) UNROLLED(q, Q)
#define EACH_PAIR(q) UNROLLED(q, REST)  // q and opposite(q)
#define EACH_SIDE(side) UNROLLED(side, SIDES)
#define JOIN_NOW(a, b) a##b
#define JOIN(a, b) JOIN_NOW(a, b)

#if LANES == 1
typedef float real;
typedef int flags;  // cell words, and the results of comparing them
#define anyLane(condition) (condition)
#else
typedef JOIN(float, LANES) real;
typedef JOIN(int, LANES) flags;
#define anyLane(condition) any(condition)
#endif

INLINE flags has(flags cell, int bits) { return (cell & bits) != 0; }
INLINE real muladd(float a, real b, real c) { return fma((real)a, b, c); }

// c * v for c in {-1, 0, 1}. Adding -0 is free: the compiler may drop it, which it may not do for +0.
INLINE real signedBy(int c, real v) { return c > 0 ? v : c < 0 ? -v : (real)(-0.f); }
INLINE real along(int q, real x, real y) { return signedBy(cx(q), x) + signedBy(cy(q), y); }
