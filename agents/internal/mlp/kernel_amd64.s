//go:build !purego

#include "textflag.h"

// ADD8 adds eight numbers of the row at AX, times Y8, to a sum.
#define ADD8(offset, product, sum) \
	VMULPS offset(AX), Y8, product; \
	VADDPS product, sum, sum

// func addRowsAVX2(sum, start, matrix []float32, stride int, rows []engine.Entry)
TEXT ·addRowsAVX2(SB), NOSPLIT, $0-104
	MOVQ sum_base+0(FP), DI
	MOVQ sum_len+8(FP), CX
	MOVQ start_base+24(FP), SI
	MOVQ matrix_base+48(FP), BX
	MOVQ stride+72(FP), DX
	MOVQ rows_base+80(FP), R8
	MOVQ rows_len+88(FP), R9
	SHLQ $2, DX
	LEAQ (R8)(R9*8), R9

columns: // 64 at a time, in Y0 to Y7
	VMOVUPS (SI), Y0
	VMOVUPS 32(SI), Y1
	VMOVUPS 64(SI), Y2
	VMOVUPS 96(SI), Y3
	VMOVUPS 128(SI), Y4
	VMOVUPS 160(SI), Y5
	VMOVUPS 192(SI), Y6
	VMOVUPS 224(SI), Y7
	MOVQ    R8, R10
	JMP     more

row:
	MOVL         (R10), AX
	VBROADCASTSS 4(R10), Y8
	IMULQ        DX, AX
	ADDQ         BX, AX
	ADD8(0, Y9, Y0)
	ADD8(32, Y10, Y1)
	ADD8(64, Y11, Y2)
	ADD8(96, Y12, Y3)
	ADD8(128, Y9, Y4)
	ADD8(160, Y10, Y5)
	ADD8(192, Y11, Y6)
	ADD8(224, Y12, Y7)
	ADDQ         $8, R10

more:
	CMPQ    R10, R9
	JB      row
	VMOVUPS Y0, (DI)
	VMOVUPS Y1, 32(DI)
	VMOVUPS Y2, 64(DI)
	VMOVUPS Y3, 96(DI)
	VMOVUPS Y4, 128(DI)
	VMOVUPS Y5, 160(DI)
	VMOVUPS Y6, 192(DI)
	VMOVUPS Y7, 224(DI)
	ADDQ    $256, DI
	ADDQ    $256, SI
	ADDQ    $256, BX
	SUBQ    $64, CX
	JG      columns
	VZEROUPPER
	RET

// func positiveAVX2(list []engine.Entry, sums []float32, packings *[256][8]uint8) int
TEXT ·positiveAVX2(SB), NOSPLIT, $0-64
	MOVQ         list_base+0(FP), DI
	MOVQ         sums_base+24(FP), SI
	MOVQ         sums_len+32(FP), CX
	MOVQ         packings+48(FP), BX
	XORQ         DX, DX              // entries listed
	VPXOR        Y0, Y0, Y0
	VPXOR        Y1, Y1, Y1          // the index of the first of these eight
	MOVL         $8, AX
	VMOVD        AX, X2
	VPBROADCASTD X2, Y2

eight:
	VMOVDQU    (SI), Y3
	VPCMPGTD   Y0, Y3, Y4
	VMOVMSKPS  Y4, AX
	VPMOVZXBD  (BX)(AX*8), Y4
	VPERMD     Y3, Y4, Y3        // the positive values first
	VPADDD     Y1, Y4, Y4        // and their indices
	VPUNPCKLDQ Y3, Y4, Y5
	VPUNPCKHDQ Y3, Y4, Y6
	VPERM2I128 $0x20, Y6, Y5, Y3
	VPERM2I128 $0x31, Y6, Y5, Y4
	VMOVDQU    Y3, (DI)(DX*8)
	VMOVDQU    Y4, 32(DI)(DX*8)
	POPCNTL    AX, AX
	ADDQ       AX, DX
	VPADDD     Y2, Y1, Y1
	ADDQ       $32, SI
	SUBQ       $8, CX
	JG         eight
	VZEROUPPER
	MOVQ       DX, ret+56(FP)
	RET
