// The loops that take most of a network's time, for registers of any size. The file that includes this one
// names the functions and the registers V0 to V15, and gives their SIZE in bytes.

// Adds the weight at an address, times the inputs in V8 and V9, to two sums.
#define ADD_WEIGHTED(weight, low, high) \
	VBROADCASTSD weight, V10;   \
	VFMADD231PD  V8, V10, low;  \
	VFMADD231PD  V9, V10, high

#define CLEAR(a, b, c, d) \
	VXORPD a, a, a; \
	VXORPD b, b, b; \
	VXORPD c, c, c; \
	VXORPD d, d, d

// Loads a count of numbers as a count of bytes.
#define BYTES(count, to) \
	MOVQ count, to; \
	SHLQ $3, to

TEXT PRODUCT_TILE(SB), NOSPLIT, $0-80
	MOVQ out+0(FP), DI
	BYTES(outRows_step+8(FP), R8)
	BYTES(outRows_last+16(FP), R12)
	BYTES(wRows_step+32(FP), R9)
	BYTES(wRows_last+40(FP), R13)
	BYTES(across+48(FP), R10)
	MOVQ in+56(FP), SI
	BYTES(width+72(FP), R11)
	LEAQ (-2*SIZE)(SI)(R11*1), DX // the last place for two registers of points

points:
	CLEAR(V0, V1, V2, V3)
	CLEAR(V4, V5, V6, V7)
	MOVQ w+24(FP), AX
	MOVQ SI, BX
	MOVQ height+64(FP), CX

inputs:
	VMOVUPD (BX), V8
	VMOVUPD SIZE(BX), V9
	ADD_WEIGHTED((AX), V0, V1)
	ADD_WEIGHTED((AX)(R9*1), V2, V3)
	ADD_WEIGHTED((AX)(R9*2), V4, V5)
	ADD_WEIGHTED((AX)(R13*1), V6, V7)
	ADDQ    R10, AX
	ADDQ    R11, BX
	DECQ    CX
	JNZ     inputs

	VMOVUPD V0, (DI)
	VMOVUPD V1, SIZE(DI)
	VMOVUPD V2, (DI)(R8*1)
	VMOVUPD V3, SIZE(DI)(R8*1)
	VMOVUPD V4, (DI)(R8*2)
	VMOVUPD V5, SIZE(DI)(R8*2)
	VMOVUPD V6, (DI)(R12*1)
	VMOVUPD V7, SIZE(DI)(R12*1)
	ADDQ    $(2*SIZE), DI
	ADDQ    $(2*SIZE), SI
	CMPQ    SI, DX
	JBE     points

	// Where one register of points is left, the one before it is done again.
	SUBQ $SIZE, DI
	SUBQ $SIZE, SI
	CMPQ SI, DX
	JEQ  points
	VZEROUPPER
	RET

// Adds a register of a row of a, times those of the rows of b in V12 to V14, to three sums.
#define ADD_PRODUCTS(row, first, second, third) \
	VMOVUPD     row, V15;         \
	VFMADD231PD V12, V15, first;  \
	VFMADD231PD V13, V15, second; \
	VFMADD231PD V14, V15, third

// Adds up each of four registers, and stores the four totals.
#define STORE_TOTALS(a, b, c, d, to) \
	VHADDPD    b, a, a;        \
	VHADDPD    d, c, c;        \
	VPERM2F128 $0x20, c, a, b; \
	VPERM2F128 $0x31, c, a, d; \
	VADDPD     b, d, a;        \
	VMOVUPD    a, to

TEXT DOTS_TILE(SB), NOSPLIT, $0-64
	MOVQ a+8(FP), AX
	BYTES(aRows_step+16(FP), R8)
	BYTES(aRows_last+24(FP), R10)
	MOVQ b+32(FP), BX
	BYTES(bRows_step+40(FP), R9)
	BYTES(bRows_last+48(FP), R11)
	MOVQ width+56(FP), CX
	CLEAR(V0, V1, V2, V3)
	CLEAR(V4, V5, V6, V7)
	CLEAR(V8, V9, V10, V11)

points:
	VMOVUPD (BX), V12
	VMOVUPD (BX)(R9*1), V13
	VMOVUPD (BX)(R11*1), V14
	ADD_PRODUCTS((AX), V0, V4, V8)
	ADD_PRODUCTS((AX)(R8*1), V1, V5, V9)
	ADD_PRODUCTS((AX)(R8*2), V2, V6, V10)
	ADD_PRODUCTS((AX)(R10*1), V3, V7, V11)
	ADDQ    $SIZE, AX
	ADDQ    $SIZE, BX
	SUBQ    $(SIZE/8), CX
	JG      points

	NARROW_SUMS
	MOVQ dots+0(FP), DI
	STORE_TOTALS(Y0, Y1, Y2, Y3, (DI))
	STORE_TOTALS(Y4, Y5, Y6, Y7, 32(DI))
	STORE_TOTALS(Y8, Y9, Y10, Y11, 64(DI))
	VZEROUPPER
	RET

// Eight copies of a number, to be used straight from memory.
#define CONSTANT(name, value) \
	DATA  name<>+0(SB)/8, $value;  \
	DATA  name<>+8(SB)/8, $value;  \
	DATA  name<>+16(SB)/8, $value; \
	DATA  name<>+24(SB)/8, $value; \
	DATA  name<>+32(SB)/8, $value; \
	DATA  name<>+40(SB)/8, $value; \
	DATA  name<>+48(SB)/8, $value; \
	DATA  name<>+56(SB)/8, $value; \
	GLOBL name<>(SB), RODATA|NOPTR, $64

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
// (times·2ⁿ + plus)·P + (times·2ⁿ − plus)·Q by (under·2ⁿ + 1)·P + (under·2ⁿ − 1)·Q, and tanh keeps its digits near 0.
TEXT SQUASH(SB), NOSPLIT, $0-56
	MOVQ         z_base+0(FP), DI
	MOVQ         z_len+8(FP), CX
	VMOVUPD      whole<>(SB), V9
	VMOVUPD      one<>(SB), V10
	VMOVUPD      highest<>(SB), V11
	VMOVUPD      lowest<>(SB), V12
	VBROADCASTSD scale+24(FP), V13
	VBROADCASTSD times+32(FP), V14
	VBROADCASTSD plus+40(FP), V15
	VBROADCASTSD under+48(FP), V8

points:
	// V0 = r and V1 = 2ⁿ. In this order of operands a NaN stays one.
	VMULPD       (DI), V13, V0
	VMINPD       V0, V11, V0
	VMAXPD       V0, V12, V0
	VMOVAPD      V9, V1
	VFMADD231PD  log2e<>(SB), V0, V1
	VSUBPD       V9, V1, V2
	VFNMADD231PD ln2<>(SB), V2, V0
	VFNMADD231PD ln2rest<>(SB), V2, V0
	VPSLLQ       $52, V1, V1

	// V3 = P and V4 = Q.
	VMULPD      V0, V0, V2
	VMOVUPD     p6<>(SB), V3
	VFMADD213PD p4<>(SB), V2, V3
	VFMADD213PD p2<>(SB), V2, V3
	VFMADD213PD V10, V2, V3
	VMOVUPD     q5<>(SB), V4
	VFMADD213PD q3<>(SB), V2, V4
	VFMADD213PD q1<>(SB), V2, V4
	VMULPD      V0, V4, V4

	// V5 is the divisor, and V7 what it divides.
	VMOVAPD     V1, V5
	VMOVAPD     V1, V6
	VFMADD213PD V10, V8, V5
	VFMSUB213PD V10, V8, V6
	VMULPD      V3, V5, V5
	VFMADD231PD V4, V6, V5
	VMOVAPD     V1, V7
	VFMADD213PD V15, V14, V7
	VFMSUB213PD V15, V14, V1
	VMULPD      V3, V7, V7
	VFMADD231PD V4, V1, V7
	VDIVPD      V5, V7, V7
	VMOVUPD     V7, (DI)
	ADDQ        $SIZE, DI
	SUBQ        $(SIZE/8), CX
	JG          points
	VZEROUPPER
	RET

TEXT TIMES_HUMP(SB), NOSPLIT, $0-56
	MOVQ         delta_base+0(FP), DI
	MOVQ         delta_len+8(FP), CX
	MOVQ         a_base+24(FP), SI
	VBROADCASTSD low+48(FP), V0
	VMOVUPD      one<>(SB), V1

points:
	VMOVUPD (SI), V2
	VSUBPD  V0, V2, V3
	VSUBPD  V2, V1, V2
	VMULPD  V3, V2, V2
	VMULPD  (DI), V2, V2
	VMOVUPD V2, (DI)
	ADDQ    $SIZE, DI
	ADDQ    $SIZE, SI
	SUBQ    $(SIZE/8), CX
	JG      points
	VZEROUPPER
	RET
