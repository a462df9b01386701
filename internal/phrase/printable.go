// Package phrase writes numbers, lists and other people's text for a reader.
package phrase

import (
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/transform"
)

// Printable returns one line that cannot steer a terminal, or reverse the text
// around it. Tabs and line breaks become spaces, and other characters of that
// kind are spelled out, as in \x1b and \u202e.
func Printable(text string) string { return Lines(oneLine.Replace(text)) }

var oneLine = strings.NewReplacer("\n", " ", "\r", " ", "\t", " ")

// Lines is Printable for text that keeps its tabs and line feeds.
func Lines(text string) string {
	shown, _, _ := transform.String(speller{}, text) // it has no errors of its own
	return shown
}

// Writer passes on what is written to it as Lines would. Close it at the end.
// Inside a string of JSON, the result is JSON for the same string.
func Writer(w io.Writer) io.WriteCloser { return transform.NewWriter(w, speller{}) }

type speller struct{ transform.NopResetter }

func (speller) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	for read < len(src) {
		if !atEOF && !utf8.FullRune(src[read:]) {
			return written, read, transform.ErrShortSrc
		}
		r, size := utf8.DecodeRune(src[read:])
		out := src[read : read+size]
		switch {
		case r >= ' ' && r <= '~', r == '\n', r == '\t':
		case r < ' ', r == utf8.RuneError && size == 1:
			out = fmt.Appendf(nil, `\x%02x`, out[0])
		case unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp):
			out = fmt.Appendf(nil, `\u%04x`, r)
		}
		if len(out) > len(dst)-written {
			return written, read, transform.ErrShortDst
		}
		written += copy(dst[written:], out)
		read += size
	}
	return written, read, nil
}
