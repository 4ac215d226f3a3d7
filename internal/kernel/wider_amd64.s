// The heaviest loops again, in AVX-512. A Z register holds eight numbers.

#include "textflag.h"

#define PRODUCT_TILE ·productTile512
#define DOTS_TILE ·dotsTile512
#define SQUASH ·squash512
#define TIMES_HUMP ·timesHump512
#define SIZE 64
#define V0 Z0
#define V1 Z1
#define V2 Z2
#define V3 Z3
#define V4 Z4
#define V5 Z5
#define V6 Z6
#define V7 Z7
#define V8 Z8
#define V9 Z9
#define V10 Z10
#define V11 Z11
#define V12 Z12
#define V13 Z13
#define V14 Z14
#define V15 Z15

// Adds the upper half of a register to its lower half.
#define FOLD(whole, lower) \
	VEXTRACTF64X4 $1, whole, Y15; \
	VADDPD        Y15, lower, lower

#define NARROW_SUMS \
	FOLD(Z0, Y0); FOLD(Z1, Y1); FOLD(Z2, Y2); FOLD(Z3, Y3); \
	FOLD(Z4, Y4); FOLD(Z5, Y5); FOLD(Z6, Y6); FOLD(Z7, Y7); \
	FOLD(Z8, Y8); FOLD(Z9, Y9); FOLD(Z10, Y10); FOLD(Z11, Y11)

#include "loops_amd64.h"
