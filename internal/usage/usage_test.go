package usage

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestCountRefusesThousandsSetApart(t *testing.T) {
	for text, want := range map[string]int64{"100k": 1e5, "1.5k": 1500, "1.000k": 1000, "1e6": 1e6, "100_000": 1e5, "10.0": 10, "1000.000": 1000} {
		if n, ok := Count(text); !ok || n != want {
			t.Errorf("%s is %d, %v", text, n, ok)
		}
	}
	for _, c := range [][2]string{
		{"100.000", "100k"}, {" 10,000", "10k"}, {"2.000.000", "2m"}, {"1\u202f500", "1500"}, {"5'000", "5k"}, {"1.500", "1500"},
	} {
		text, advice := c[0], c[1]
		if _, ok := Count(text); ok || !strings.HasPrefix(Grouped(text), "write "+advice) {
			t.Errorf("%q: taken %v, with the advice %q", text, ok, Grouped(text))
		}
	}
}

func TestJSONNamesTheTypedCharacter(t *testing.T) {
	for text, want := range map[string]string{
		`{“a”: 1}`: "U+201C '“'", `{"a": −1}`: "U+2212 '−'", "{\"a\":\u00a01}": "U+00A0", "{\x93a\x94}": "byte 0x93", `{a}`: "'a'",
	} {
		if err := JSON(json.Unmarshal([]byte(text), new(any)), []byte(text)); !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", text, err)
		}
	}
}
