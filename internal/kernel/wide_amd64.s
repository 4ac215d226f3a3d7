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
CONSTANT(highest, 700.0)
CONSTANT(lowest, -700.0)
CONSTANT(log2e, 1.4426950408889634)
CONSTANT(ln2, 0.6931471805599453)
CONSTANT(ln2rest, 2.3190468138462996e-17)

// 1.5·2⁵² + 1023. Adding it rounds to a whole number n, and leaves the exponent of 2ⁿ in the lowest bits.
CONSTANT(whole, 6755399441056767.0)

// Padé's eʳ = (P + Q)/(P − Q), which has every digit while |r| ≤ ln 2/2. P is even and Q is odd.
CONSTANT(p2, 0.11363636363636363) // 5/44
CONSTANT(p4, 0.0012626262626262627) // 1/792
CONSTANT(p6, 1.503126503126503e-06) // 1/665280
CONSTANT(q1, 0.5)
CONSTANT(q3, 0.015151515151515152) // 1/66
CONSTANT(q5, 6.313131313131313e-05) // 1/15840

// With scale·z = n·ln 2 + r, e is 2ⁿ·(P + Q)/(P − Q). So the result takes one division, of
// (times·2ⁿ + plus)·P + (times·2ⁿ − plus)·Q by (2ⁿ + 1)·P + (2ⁿ − 1)·Q, and tanh keeps its digits near 0.
TEXT ·squash(SB), NOSPLIT, $0-48
	MOVQ         z_base+0(FP), DI
	MOVQ         z_len+8(FP), CX
	VMOVUPD      whole<>(SB), Y9
	VMOVUPD      one<>(SB), Y10
	VMOVUPD      highest<>(SB), Y11
	VMOVUPD      lowest<>(SB), Y12
	VBROADCASTSD scale+24(FP), Y13
	VBROADCASTSD times+32(FP), Y14
	VBROADCASTSD plus+40(FP), Y15

points:
	// Y0 = r and Y1 = 2ⁿ. In this order of operands a NaN stays one.
	VMULPD       (DI), Y13, Y0
	VMINPD       Y0, Y11, Y0
	VMAXPD       Y0, Y12, Y0
	VMOVAPD      Y9, Y1
	VFMADD231PD  log2e<>(SB), Y0, Y1
	VSUBPD       Y9, Y1, Y2
	VFNMADD231PD ln2<>(SB), Y2, Y0
	VFNMADD231PD ln2rest<>(SB), Y2, Y0
	VPSLLQ       $52, Y1, Y1

	// Y3 = P and Y4 = Q.
	VMULPD      Y0, Y0, Y2
	VMOVUPD     p6<>(SB), Y3
	VFMADD213PD p4<>(SB), Y2, Y3
	VFMADD213PD p2<>(SB), Y2, Y3
	VFMADD213PD Y10, Y2, Y3
	VMOVUPD     q5<>(SB), Y4
	VFMADD213PD q3<>(SB), Y2, Y4
	VFMADD213PD q1<>(SB), Y2, Y4
	VMULPD      Y0, Y4, Y4

	// Y5 is the divisor, and Y7 what it divides.
	VADDPD      Y10, Y1, Y5
	VSUBPD      Y10, Y1, Y6
	VMULPD      Y3, Y5, Y5
	VFMADD231PD Y4, Y6, Y5
	VMOVAPD     Y1, Y7
	VFMADD213PD Y15, Y14, Y7
	VFMSUB213PD Y15, Y14, Y1
	VMULPD      Y3, Y7, Y7
	VFMADD231PD Y4, Y1, Y7
	VDIVPD      Y5, Y7, Y7
	VMOVUPD     Y7, (DI)
	ADDQ        $32, DI
	SUBQ        $4, CX
	JG          points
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
