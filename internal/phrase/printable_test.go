package phrase

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

func TestPrintable(t *testing.T) {
	for text, want := range map[string]string{
		"a\x1b[2Jb":       `a\x1b[2Jb`,
		"a\u202eb\u2066":  `a\u202eb\u2066`,
		"\u009b2J \x9b2J": `\u009b2J \x9b2J`,
		"two\r\nlines":    "two  lines",
		"柯基 שלום é 👩‍🔬":   "柯基 שלום é 👩‍🔬",
	} {
		if got := Printable(text); got != want {
			t.Errorf("%q is shown as %q, want %q", text, got, want)
		}
	}
}

func FuzzWriter(f *testing.F) {
	f.Add("a\x1b\u202e\xff\u0085\x7f\n\\")
	f.Fuzz(func(t *testing.T, text string) {
		var got strings.Builder
		w := Writer(&got)
		for i := range len(text) { // a character may be split between writes
			_, _ = w.Write([]byte{text[i]})
		}
		steers := func(r rune) bool { return r != '\n' && r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) }
		if w.Close() != nil || got.String() != Lines(text) || strings.ContainsFunc(got.String(), steers) || !utf8.ValidString(got.String()) {
			t.Errorf("%q is shown as %q", text, &got)
		}
		encoded, _ := json.Marshal(text)
		var decoded string
		if err := json.Unmarshal([]byte(Lines(string(encoded))), &decoded); err != nil || utf8.ValidString(text) && decoded != text {
			t.Errorf("in JSON %q becomes %q: %v", text, decoded, err)
		}
	})
}
