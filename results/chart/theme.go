package chart

import (
	"image/color"
	"math"
)

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}

// faint returns a colour that lets what is behind it show through.
func faint(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(255 * opacity)
	return c
}

var (
	paper     = rgb(0xffffff)
	ink       = rgb(0x1c2733)
	grey      = rgb(0x5b6773)
	gridGrey  = rgb(0xe4e8ec)
	emptyGrey = rgb(0xc4cbd2)

	// Okabe and Ito's colours, which colour-blind readers can tell apart.
	blue      = rgb(0x0072b2)
	sky       = rgb(0x56b4e9)
	orange    = rgb(0xe69f00)
	vermilion = rgb(0xd55e00)
	green     = rgb(0x009e73)
	purple    = rgb(0xcc79a7)
	palette   = []color.NRGBA{blue, vermilion, green, purple, orange, sky, ink}

	// These vary in lightness too, so that they survive a grey print.
	sequential = ramp{rgb(0xeef6fc), rgb(0xa9d5f0), rgb(0x4ba3d8), blue, rgb(0x063a5e)}
	diverging  = ramp{rgb(0xa84400), rgb(0xf0a85a), rgb(0xf7f6f3), rgb(0x78bbe4), rgb(0x075a91)}

	titleStyle = style{size: 16, bold: true, color: ink}
	noteStyle  = style{size: 11, color: grey}
	labelStyle = style{size: 12, color: ink}
	valueStyle = style{size: 12, bold: true, color: ink}
	tickStyle  = style{size: 11, color: grey}
	smallStyle = style{size: 11, color: ink}

	gridPen    = pen{color: gridGrey, width: 1}
	axisPen    = pen{color: grey, width: 1}
	markPen    = pen{color: ink, width: 1, dashes: []float64{4, 3}}
	whiskerPen = pen{color: ink, width: 1.25}
)

// A ramp blends evenly spaced colours.
type ramp []color.NRGBA

// at returns the colour at t, from 0 to 1.
func (r ramp) at(t float64) color.NRGBA {
	t = min(max(t, 0), 1) * float64(len(r)-1)
	i := min(int(t), len(r)-2)
	mix := func(a, b uint8) uint8 {
		return uint8(math.Round(float64(a) + (float64(b)-float64(a))*(t-float64(i))))
	}
	return color.NRGBA{R: mix(r[i].R, r[i+1].R), G: mix(r[i].G, r[i+1].G), B: mix(r[i].B, r[i+1].B), A: 255}
}

// legibleOn returns ink or paper, whichever stands out more from a colour.
func legibleOn(c color.NRGBA) color.NRGBA {
	if color.GrayModel.Convert(c).(color.Gray).Y < 122 {
		return paper
	}
	return ink
}
