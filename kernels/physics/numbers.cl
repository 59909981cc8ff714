// The number types of the physics. LANES cells along y are computed at once.
// Contraction is off and every fma is spelled out, so each schedule rounds alike and gives the same bits.
#pragma OPENCL FP_CONTRACT OFF

#define INLINE static inline __attribute__((always_inline))
#define UNROLLED(i, count) _Pragma("unroll") for (int i = 0; i < (count); ++i)
#define JOIN_NOW(a, b) a##b
#define JOIN(a, b) JOIN_NOW(a, b)

#if LANES == 1
#define VECTOR(name) name
#else
#define VECTOR(name) JOIN(name, LANES)
#endif

#if STORED_BITS == 64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define SCALAR double
#else
#define SCALAR float
#endif
// Comparing vectors gives integers as wide as their elements.
#if STORED_BITS == 64 && LANES > 1
#define FLAG long
#else
#define FLAG int
#endif
typedef SCALAR scalar;
typedef VECTOR(SCALAR) real;
typedef VECTOR(FLAG) flags;  // cell words, and the results of comparisons

// A population in memory is `stored`, and LANES of them are `packed`.
#if STORED_BITS == 16
// Values are stored times HALF_SCALE.
typedef ushort stored;
typedef VECTOR(ushort) packed;
INLINE real unpack(packed bits) { return VECTOR(vload_half)(0, (const half*)&bits) * (1.f / HALF_SCALE); }
INLINE packed pack(real value) {
    packed bits;
    JOIN(VECTOR(vstore_half), _rte)(value * HALF_SCALE, 0, (half*)&bits);
    return bits;
}
#else
typedef scalar stored;
typedef real packed;
INLINE real unpack(packed value) { return value; }
INLINE packed pack(real value) { return value; }
#endif

// The built-in any() may test the lanes one by one, and PoCL's does. This compiles to one test of a mask.
INLINE bool anyLane(flags condition) {
#if LANES == 1
    return condition != 0;
#else
    FLAG lanes[LANES], all = 0;
    VECTOR(vstore)(condition, 0, lanes);
    UNROLLED(lane, LANES) all |= lanes[lane];
    return all != 0;
#endif
}

INLINE flags has(flags cell, int bits) { return (cell & bits) != 0; }
INLINE real muladd(scalar a, real b, real c) { return fma((real)a, b, c); }

// c * v for c in {-1, 0, 1}. Adding -0 is free: the compiler may drop it, which it may not do for +0.
INLINE real signedBy(int c, real v) { return c > 0 ? v : c < 0 ? -v : (real)(-0.f); }
