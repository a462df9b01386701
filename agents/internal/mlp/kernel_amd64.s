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

// ADD16 is ADD8 for sixteen numbers, times Z8.
#define ADD16(offset, product, sum) \
	VMULPS offset(AX), Z8, product; \
	VADDPS product, sum, sum

// func addRowsAVX512(sum, start, matrix []float32, stride int, rows []engine.Entry)
TEXT ·addRowsAVX512(SB), NOSPLIT, $0-104
	MOVQ sum_base+0(FP), DI
	MOVQ sum_len+8(FP), CX
	MOVQ start_base+24(FP), SI
	MOVQ matrix_base+48(FP), BX
	MOVQ stride+72(FP), DX
	MOVQ rows_base+80(FP), R8
	MOVQ rows_len+88(FP), R9
	SHLQ $2, DX
	LEAQ (R8)(R9*8), R9

columns: // 128 at a time, in Z0 to Z7
	CMPQ    CX, $64
	JE      last
	VMOVUPS (SI), Z0
	VMOVUPS 64(SI), Z1
	VMOVUPS 128(SI), Z2
	VMOVUPS 192(SI), Z3
	VMOVUPS 256(SI), Z4
	VMOVUPS 320(SI), Z5
	VMOVUPS 384(SI), Z6
	VMOVUPS 448(SI), Z7
	MOVQ    R8, R10
	JMP     more128

row128:
	MOVL         (R10), AX
	VBROADCASTSS 4(R10), Z8
	IMULQ        DX, AX
	ADDQ         BX, AX
	ADD16(0, Z9, Z0)
	ADD16(64, Z10, Z1)
	ADD16(128, Z11, Z2)
	ADD16(192, Z12, Z3)
	ADD16(256, Z9, Z4)
	ADD16(320, Z10, Z5)
	ADD16(384, Z11, Z6)
	ADD16(448, Z12, Z7)
	ADDQ         $8, R10

more128:
	CMPQ    R10, R9
	JB      row128
	VMOVUPS Z0, (DI)
	VMOVUPS Z1, 64(DI)
	VMOVUPS Z2, 128(DI)
	VMOVUPS Z3, 192(DI)
	VMOVUPS Z4, 256(DI)
	VMOVUPS Z5, 320(DI)
	VMOVUPS Z6, 384(DI)
	VMOVUPS Z7, 448(DI)
	ADDQ    $512, DI
	ADDQ    $512, SI
	ADDQ    $512, BX
	SUBQ    $128, CX
	JG      columns
	VZEROUPPER
	RET

last: // 64 are left
	VMOVUPS (SI), Z0
	VMOVUPS 64(SI), Z1
	VMOVUPS 128(SI), Z2
	VMOVUPS 192(SI), Z3
	MOVQ    R8, R10
	JMP     more64

row64:
	MOVL         (R10), AX
	VBROADCASTSS 4(R10), Z8
	IMULQ        DX, AX
	ADDQ         BX, AX
	ADD16(0, Z9, Z0)
	ADD16(64, Z10, Z1)
	ADD16(128, Z11, Z2)
	ADD16(192, Z12, Z3)
	ADDQ         $8, R10

more64:
	CMPQ    R10, R9
	JB      row64
	VMOVUPS Z0, (DI)
	VMOVUPS Z1, 64(DI)
	VMOVUPS Z2, 128(DI)
	VMOVUPS Z3, 192(DI)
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

// func positiveAVX512(list []engine.Entry, sums []float32) int
TEXT ·positiveAVX512(SB), NOSPLIT, $0-56
	MOVQ         list_base+0(FP), DI
	MOVQ         sums_base+24(FP), SI
	MOVQ         sums_len+32(FP), CX
	XORQ         DX, DX                   // entries listed
	VPXORQ       Z0, Z0, Z0
	MOVQ         $0x0706050403020100, AX
	VMOVQ        AX, X1
	VPMOVZXBQ    X1, Z1                   // the indices of these eight
	MOVL         $8, AX
	VPBROADCASTQ AX, Z2

eight:
	VPMOVZXDQ     (SI), Z3
	VPSLLQ        $32, Z3, Z3
	VPCMPGTQ      Z0, Z3, K1
	VPORQ         Z1, Z3, Z3
	VPCOMPRESSQ   Z3, K1, Z3
	VMOVDQU64     Z3, (DI)(DX*8)
	KMOVW         K1, AX
	POPCNTL       AX, AX
	ADDQ          AX, DX
	VPADDQ        Z2, Z1, Z1
	ADDQ          $32, SI
	SUBQ          $8, CX
	JG            eight
	VZEROUPPER
	MOVQ          DX, ret+48(FP)
	RET

// TERM adds one number of a, times the 16 of b in Y8 and Y9, to a row of the tile.
#define TERM(number, low, high) \
	VBROADCASTSS number, Y10; \
	VMULPS       Y8, Y10, Y11; \
	VMULPS       Y9, Y10, Y12; \
	VADDPS       Y11, low, low; \
	VADDPS       Y12, high, high

// func multiplyTileAVX2(c, a, b *float32, cDown, aDown, aAcross, bDown, terms int)
TEXT ·multiplyTileAVX2(SB), NOSPLIT, $0-64
	MOVQ  c+0(FP), DI
	MOVQ  a+8(FP), SI
	MOVQ  b+16(FP), BX
	MOVQ  cDown+24(FP), R8
	MOVQ  aDown+32(FP), R9
	MOVQ  aAcross+40(FP), R10
	MOVQ  bDown+48(FP), R11
	MOVQ  terms+56(FP), CX
	SHLQ  $2, R9
	LEAQ  (R9)(R9*2), DX
	VPXOR Y0, Y0, Y0
	VPXOR Y1, Y1, Y1
	VPXOR Y2, Y2, Y2
	VPXOR Y3, Y3, Y3
	VPXOR Y4, Y4, Y4
	VPXOR Y5, Y5, Y5
	VPXOR Y6, Y6, Y6
	VPXOR Y7, Y7, Y7

term:
	VMOVUPS (BX), Y8
	VMOVUPS 32(BX), Y9
	TERM((SI), Y0, Y1)
	TERM((SI)(R9*1), Y2, Y3)
	TERM((SI)(R9*2), Y4, Y5)
	TERM((SI)(DX*1), Y6, Y7)
	LEAQ    (SI)(R10*4), SI
	LEAQ    (BX)(R11*4), BX
	DECQ    CX
	JG      term

	VMOVUPS Y0, (DI)
	VMOVUPS Y1, 32(DI)
	LEAQ    (DI)(R8*4), DI
	VMOVUPS Y2, (DI)
	VMOVUPS Y3, 32(DI)
	LEAQ    (DI)(R8*4), DI
	VMOVUPS Y4, (DI)
	VMOVUPS Y5, 32(DI)
	LEAQ    (DI)(R8*4), DI
	VMOVUPS Y6, (DI)
	VMOVUPS Y7, 32(DI)
	VZEROUPPER
	RET

// TERM64 is TERM for the 64 numbers of b in Z16 to Z19.
#define TERM64(number, s0, s1, s2, s3) \
	VBROADCASTSS number, Z20; \
	VMULPS       Z16, Z20, Z21; \
	VMULPS       Z17, Z20, Z22; \
	VMULPS       Z18, Z20, Z23; \
	VMULPS       Z19, Z20, Z24; \
	VADDPS       Z21, s0, s0; \
	VADDPS       Z22, s1, s1; \
	VADDPS       Z23, s2, s2; \
	VADDPS       Z24, s3, s3

#define ZERO64(s0, s1, s2, s3) \
	VPXORD s0, s0, s0; \
	VPXORD s1, s1, s1; \
	VPXORD s2, s2, s2; \
	VPXORD s3, s3, s3

// STORE64 writes a row of the tile, and moves DI on to the next.
#define STORE64(s0, s1, s2, s3) \
	VMOVUPS s0, (DI); \
	VMOVUPS s1, 64(DI); \
	VMOVUPS s2, 128(DI); \
	VMOVUPS s3, 192(DI); \
	LEAQ    (DI)(R8*4), DI

// func multiplyTileAVX512(c, a, b *float32, cDown, aDown, aAcross, bDown, terms int)
TEXT ·multiplyTileAVX512(SB), NOSPLIT, $0-64
	MOVQ c+0(FP), DI
	MOVQ a+8(FP), SI
	MOVQ b+16(FP), BX
	MOVQ cDown+24(FP), R8
	MOVQ aDown+32(FP), R9
	MOVQ aAcross+40(FP), R10
	MOVQ bDown+48(FP), R11
	MOVQ terms+56(FP), CX
	SHLQ $2, R9
	LEAQ (R9)(R9*2), DX
	ZERO64(Z0, Z1, Z2, Z3)
	ZERO64(Z4, Z5, Z6, Z7)
	ZERO64(Z8, Z9, Z10, Z11)
	ZERO64(Z12, Z13, Z14, Z15)

term:
	VMOVUPS (BX), Z16
	VMOVUPS 64(BX), Z17
	VMOVUPS 128(BX), Z18
	VMOVUPS 192(BX), Z19
	TERM64((SI), Z0, Z1, Z2, Z3)
	TERM64((SI)(R9*1), Z4, Z5, Z6, Z7)
	TERM64((SI)(R9*2), Z8, Z9, Z10, Z11)
	TERM64((SI)(DX*1), Z12, Z13, Z14, Z15)
	LEAQ    (SI)(R10*4), SI
	LEAQ    (BX)(R11*4), BX
	DECQ    CX
	JG      term

	STORE64(Z0, Z1, Z2, Z3)
	STORE64(Z4, Z5, Z6, Z7)
	STORE64(Z8, Z9, Z10, Z11)
	STORE64(Z12, Z13, Z14, Z15)
	VZEROUPPER
	RET
