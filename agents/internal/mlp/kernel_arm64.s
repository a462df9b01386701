//go:build !purego

#include "textflag.h"

// Go's assembler has only the fused multiply-add for vectors of floats, so these
// two are spelt out. Both work on four float32 and take register numbers.
#define FMUL4(m, n, d) WORD $(0x6e20dc00 | (m)<<16 | (n)<<5 | (d))
#define FADD4(m, n, d) WORD $(0x4e20d400 | (m)<<16 | (n)<<5 | (d))

// ADD16 adds the next 16 numbers of the row at R8, times V16, to four sums.
#define ADD16(a, b, c, d) \
	VLD1.P 64(R8), [V20.S4, V21.S4, V22.S4, V23.S4]; \
	FMUL4(16, 20, 20); \
	FMUL4(16, 21, 21); \
	FMUL4(16, 22, 22); \
	FMUL4(16, 23, 23); \
	FADD4(20, a, a); \
	FADD4(21, b, b); \
	FADD4(22, c, c); \
	FADD4(23, d, d)

// func addRows(sum, start, matrix []float32, stride int, rows []engine.Entry)
TEXT ·addRows(SB), NOSPLIT, $0-104
	MOVD sum_base+0(FP), R0
	MOVD sum_len+8(FP), R1
	MOVD start_base+24(FP), R2
	MOVD matrix_base+48(FP), R3
	MOVD stride+72(FP), R4
	MOVD rows_base+80(FP), R5
	MOVD rows_len+88(FP), R6
	LSL  $2, R4
	ADD  R6<<3, R5, R6

columns: // 64 at a time, in V0 to V15
	VLD1.P 64(R2), [V0.S4, V1.S4, V2.S4, V3.S4]
	VLD1.P 64(R2), [V4.S4, V5.S4, V6.S4, V7.S4]
	VLD1.P 64(R2), [V8.S4, V9.S4, V10.S4, V11.S4]
	VLD1.P 64(R2), [V12.S4, V13.S4, V14.S4, V15.S4]
	MOVD   R5, R7
	B      more

row:
	MOVWU.P 4(R7), R8
	VLD1R.P 4(R7), [V16.S4]
	MUL     R4, R8
	ADD     R3, R8
	ADD16(0, 1, 2, 3)
	ADD16(4, 5, 6, 7)
	ADD16(8, 9, 10, 11)
	ADD16(12, 13, 14, 15)

more:
	CMP    R6, R7
	BLO    row
	VST1.P [V0.S4, V1.S4, V2.S4, V3.S4], 64(R0)
	VST1.P [V4.S4, V5.S4, V6.S4, V7.S4], 64(R0)
	VST1.P [V8.S4, V9.S4, V10.S4, V11.S4], 64(R0)
	VST1.P [V12.S4, V13.S4, V14.S4, V15.S4], 64(R0)
	ADD    $256, R3
	SUBS   $64, R1
	BGT    columns
	RET
