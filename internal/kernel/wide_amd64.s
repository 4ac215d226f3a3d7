// The loops behind matrix.go and activation.go, in AVX2 with FMA. A Y register holds four numbers,
// and every length is a positive multiple of Lanes. wide_amd64.go says what each function does.

#include "textflag.h"

#define PRODUCT_TILE ·productTile256
#define DOTS_TILE ·dotsTile256
#define SQUASH ·squash256
#define TIMES_HUMP ·timesHump256
#define SIZE 32
#define V0 Y0
#define V1 Y1
#define V2 Y2
#define V3 Y3
#define V4 Y4
#define V5 Y5
#define V6 Y6
#define V7 Y7
#define V8 Y8
#define V9 Y9
#define V10 Y10
#define V11 Y11
#define V12 Y12
#define V13 Y13
#define V14 Y14
#define V15 Y15
#define NARROW_SUMS

#include "loops_amd64.h"

TEXT ·rectify(SB), NOSPLIT, $0-24
	MOVQ   z_base+0(FP), DI
	MOVQ   z_len+8(FP), CX
	VXORPD Y0, Y0, Y0

points:
	VMAXPD  (DI), Y0, Y1 // in this order a NaN stays one
	VMOVUPD Y1, (DI)
	ADDQ    $32, DI
	SUBQ    $4, CX
	JG      points
	VZEROUPPER
	RET

TEXT ·timesStep(SB), NOSPLIT, $0-48
	MOVQ   delta_base+0(FP), DI
	MOVQ   delta_len+8(FP), CX
	MOVQ   a_base+24(FP), SI
	VXORPD Y0, Y0, Y0

points:
	VCMPPD  $1, (SI), Y0, Y1 // 0 < a
	VANDPD  (DI), Y1, Y1
	VMOVUPD Y1, (DI)
	ADDQ    $32, DI
	ADDQ    $32, SI
	SUBQ    $4, CX
	JG      points
	VZEROUPPER
	RET
