// The loops behind matrix.go and activation.go, in AVX2 with FMA. A Y register holds four numbers,
// and every length is a positive multiple of Lanes. wide_amd64.go says what each function does.

#include "textflag.h"

// Adds the weight at an address, times the eight inputs in Y8 and Y9, to two sums.
#define ADD_WEIGHTED(weight, low, high) \
	VBROADCASTSD weight, Y10;   \
	VFMADD231PD  Y8, Y10, low;  \
	VFMADD231PD  Y9, Y10, high

#define CLEAR(a, b, c, d) \
	VXORPD a, a, a; \
	VXORPD b, b, b; \
	VXORPD c, c, c; \
	VXORPD d, d, d

// Loads a count of numbers as a count of bytes.
#define BYTES(count, to) \
	MOVQ count, to; \
	SHLQ $3, to

TEXT ·productTile(SB), NOSPLIT, $0-80
	MOVQ out+0(FP), DI
	BYTES(outRows_step+8(FP), R8)
	BYTES(outRows_last+16(FP), R12)
	BYTES(wRows_step+32(FP), R9)
	BYTES(wRows_last+40(FP), R13)
	BYTES(across+48(FP), R10)
	MOVQ in+56(FP), SI
	BYTES(width+72(FP), R11)
	LEAQ (SI)(R11*1), DX

points:
	CLEAR(Y0, Y1, Y2, Y3)
	CLEAR(Y4, Y5, Y6, Y7)
	MOVQ w+24(FP), AX
	MOVQ SI, BX
	MOVQ height+64(FP), CX

inputs:
	VMOVUPD (BX), Y8
	VMOVUPD 32(BX), Y9
	ADD_WEIGHTED((AX), Y0, Y1)
	ADD_WEIGHTED((AX)(R9*1), Y2, Y3)
	ADD_WEIGHTED((AX)(R9*2), Y4, Y5)
	ADD_WEIGHTED((AX)(R13*1), Y6, Y7)
	ADDQ    R10, AX
	ADDQ    R11, BX
	DECQ    CX
	JNZ     inputs

	VMOVUPD Y0, (DI)
	VMOVUPD Y1, 32(DI)
	VMOVUPD Y2, (DI)(R8*1)
	VMOVUPD Y3, 32(DI)(R8*1)
	VMOVUPD Y4, (DI)(R8*2)
	VMOVUPD Y5, 32(DI)(R8*2)
	VMOVUPD Y6, (DI)(R12*1)
	VMOVUPD Y7, 32(DI)(R12*1)
	ADDQ    $64, DI
	ADDQ    $64, SI
	CMPQ    SI, DX
	JB      points
	VZEROUPPER
	RET

// Adds four numbers of a row of a, times those of the rows of b in Y12 to Y14, to three sums.
#define ADD_PRODUCTS(row, first, second, third) \
	VMOVUPD     row, Y15;         \
	VFMADD231PD Y12, Y15, first;  \
	VFMADD231PD Y13, Y15, second; \
	VFMADD231PD Y14, Y15, third

// Adds up each of four registers, and stores the four totals.
#define STORE_TOTALS(a, b, c, d, to) \
	VHADDPD    b, a, a;        \
	VHADDPD    d, c, c;        \
	VPERM2F128 $0x20, c, a, b; \
	VPERM2F128 $0x31, c, a, d; \
	VADDPD     b, d, a;        \
	VMOVUPD    a, to

TEXT ·dotsTile(SB), NOSPLIT, $0-64
	MOVQ a+8(FP), AX
	BYTES(aRows_step+16(FP), R8)
	BYTES(aRows_last+24(FP), R10)
	MOVQ b+32(FP), BX
	BYTES(bRows_step+40(FP), R9)
	BYTES(bRows_last+48(FP), R11)
	MOVQ width+56(FP), CX
	CLEAR(Y0, Y1, Y2, Y3)
	CLEAR(Y4, Y5, Y6, Y7)
	CLEAR(Y8, Y9, Y10, Y11)

points:
	VMOVUPD (BX), Y12
	VMOVUPD (BX)(R9*1), Y13
	VMOVUPD (BX)(R11*1), Y14
	ADD_PRODUCTS((AX), Y0, Y4, Y8)
	ADD_PRODUCTS((AX)(R8*1), Y1, Y5, Y9)
	ADD_PRODUCTS((AX)(R8*2), Y2, Y6, Y10)
	ADD_PRODUCTS((AX)(R10*1), Y3, Y7, Y11)
	ADDQ    $32, AX
	ADDQ    $32, BX
	SUBQ    $4, CX
	JG      points

	MOVQ dots+0(FP), DI
	STORE_TOTALS(Y0, Y1, Y2, Y3, (DI))
	STORE_TOTALS(Y4, Y5, Y6, Y7, 32(DI))
	STORE_TOTALS(Y8, Y9, Y10, Y11, 64(DI))
	VZEROUPPER
	RET

// Four copies of a number, to be used straight from memory.
#define CONSTANT(name, value) \
	DATA  name<>+0(SB)/8, $value;  \
	DATA  name<>+8(SB)/8, $value;  \
	DATA  name<>+16(SB)/8, $value; \
	DATA  name<>+24(SB)/8, $value; \
	GLOBL name<>(SB), RODATA|NOPTR, $32

CONSTANT(one, 1.0)
CONSTANT(two, 2.0)
CONSTANT(highest, 700.0)
CONSTANT(lowest, -700.0)
CONSTANT(log2e, 1.4426950408889634)
CONSTANT(ln2, 0.6931471805599453)
CONSTANT(ln2rest, 2.3190468138462996e-17)

// 1.5·2⁵² + 1023. Adding it rounds to a whole number n, and leaves the exponent of 2ⁿ in the lowest bits.
CONSTANT(whole, 6755399441056767.0)

// 1/k!
CONSTANT(term2, 0.5)
CONSTANT(term3, 0.16666666666666666)
CONSTANT(term4, 0.041666666666666664)
CONSTANT(term5, 0.008333333333333333)
CONSTANT(term6, 0.001388888888888889)
CONSTANT(term7, 0.0001984126984126984)
CONSTANT(term8, 2.48015873015873e-05)
CONSTANT(term9, 2.7557319223985893e-06)
CONSTANT(term10, 2.755731922398589e-07)
CONSTANT(term11, 2.505210838544172e-08)
CONSTANT(term12, 2.08767569878681e-09)
CONSTANT(term13, 1.6059043836821613e-10)

// Splits scale·z into n·ln 2 + r, and leaves r and 2ⁿ. A NaN stays one.
#define REDUCE(z, r, power, n) \
	VMULPD       z, Y13, r;              \
	VMINPD       r, Y11, r;              \
	VMAXPD       r, Y12, r;              \
	VMOVUPD      whole<>(SB), power;     \
	VFMADD231PD  log2e<>(SB), r, power;  \
	VSUBPD       whole<>(SB), power, n;  \
	VFNMADD231PD ln2<>(SB), n, r;        \
	VFNMADD231PD ln2rest<>(SB), n, r;    \
	VPSLLQ       $52, power, power

// One round of Horner's rule, for two sets of four numbers.
#define HORNER(term) \
	VFMADD213PD term<>(SB), Y0, Y2; \
	VFMADD213PD term<>(SB), Y4, Y6

// Given the series (eʳ − 1)/r, t is 2ⁿ·(eʳ − 1) + (2ⁿ − 1), which keeps its digits near 0.
#define FINISH(r, power, series, spare, z) \
	VMULPD      r, series, series;       \
	VSUBPD      one<>(SB), power, spare; \
	VFMADD213PD spare, power, series;    \
	VADDPD      two<>(SB), series, spare; \
	VFMADD213PD Y15, Y14, series;        \
	VDIVPD      spare, series, series;   \
	VMOVUPD     series, z

TEXT ·squash(SB), NOSPLIT, $0-48
	MOVQ         z_base+0(FP), DI
	MOVQ         z_len+8(FP), CX
	VMOVUPD      highest<>(SB), Y11
	VMOVUPD      lowest<>(SB), Y12
	VBROADCASTSD scale+24(FP), Y13
	VBROADCASTSD times+32(FP), Y14
	VBROADCASTSD plus+40(FP), Y15

points:
	REDUCE((DI), Y0, Y1, Y2)
	REDUCE(32(DI), Y4, Y5, Y6)
	VMOVUPD term13<>(SB), Y2
	VMOVUPD Y2, Y6
	HORNER(term12)
	HORNER(term11)
	HORNER(term10)
	HORNER(term9)
	HORNER(term8)
	HORNER(term7)
	HORNER(term6)
	HORNER(term5)
	HORNER(term4)
	HORNER(term3)
	HORNER(term2)
	HORNER(one)
	FINISH(Y0, Y1, Y2, Y3, (DI))
	FINISH(Y4, Y5, Y6, Y7, 32(DI))
	ADDQ    $64, DI
	SUBQ    $8, CX
	JG      points
	VZEROUPPER
	RET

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

TEXT ·timesHump(SB), NOSPLIT, $0-56
	MOVQ         delta_base+0(FP), DI
	MOVQ         delta_len+8(FP), CX
	MOVQ         a_base+24(FP), SI
	VBROADCASTSD low+48(FP), Y0
	VMOVUPD      one<>(SB), Y1

points:
	VMOVUPD (SI), Y2
	VSUBPD  Y0, Y2, Y3
	VSUBPD  Y2, Y1, Y2
	VMULPD  Y3, Y2, Y2
	VMULPD  (DI), Y2, Y2
	VMOVUPD Y2, (DI)
	ADDQ    $32, DI
	ADDQ    $32, SI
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
