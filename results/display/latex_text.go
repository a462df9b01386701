package display

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// latexSigns spell the characters that TeX would take for its own, or that need a
// command. Brackets and stars get braces because \\ would take them as options.
var latexSigns = map[rune]string{
	'\\': `\textbackslash{}`, '{': `\{`, '}': `\}`, '&': `\&`, '%': `\%`, '$': `\$`, '#': `\#`, '_': `\_`,
	'~': `\textasciitilde{}`, '^': `\textasciicircum{}`, '<': `\textless{}`, '>': `\textgreater{}`, '|': `\textbar{}`,
	'[': "{[}", ']': "{]}", '*': "{*}", '`': "\\`{}", '"': `\texttt{\char34}`,
	'±': `$\pm$`, '−': "$-$", '×': `$\times$`, '≤': `$\leq$`, '≥': `$\geq$`, '→': `$\to$`, '∞': `$\infty$`, 'µ': `$\mu$`,
	'–': `\textendash{}`, '—': `\textemdash{}`, '…': `\dots{}`, '‘': "`{}", '’': "'{}", '“': "``{}", '”': "''{}",
	'ß': `\ss{}`, 'æ': `\ae{}`, 'Æ': `\AE{}`, 'œ': `\oe{}`, 'Œ': `\OE{}`, 'ø': `\o{}`, 'Ø': `\O{}`, 'ł': `\l{}`, 'Ł': `\L{}`, 'ı': `\i{}`,
}

// The Greek letters in their order, from α and from Α.
var (
	smallGreek   = strings.Fields(`\alpha \beta \gamma \delta \varepsilon \zeta \eta \theta \iota \kappa \lambda \mu \nu \xi o \pi \rho \varsigma \sigma \tau \upsilon \varphi \chi \psi \omega`)
	capitalGreek = strings.Fields(`A B \Gamma \Delta E Z H \Theta I K \Lambda M N \Xi O \Pi P \Sigma \Sigma T \Upsilon \Phi X \Psi \Omega`)
)

// latexAccents gives the command for each combining mark that TeX's first fonts have.
var latexAccents = map[rune]string{
	0x300: "`", 0x301: "'", 0x302: "^", 0x303: "~", 0x304: "=", 0x306: "u", 0x307: ".", 0x308: `"`,
	0x30a: "r", 0x30b: "H", 0x30c: "v", 0x323: "d", 0x327: "c",
}

// latex writes any text in ASCII that every TeX engine sets.
func latex(text string) string {
	var b strings.Builder
	var last rune
	for _, r := range norm.NFC.String(text) {
		if r == last && strings.ContainsRune("-',", r) { // which would be set as one sign
			b.WriteString("{}")
		}
		spelled, _ := latexRune(r)
		b.WriteString(spelled)
		last = r
	}
	return b.String()
}

// latexRune spells a character, and says how many ems it takes at most.
func latexRune(r rune) (spelled string, ems float64) {
	if sign, ok := latexSigns[r]; ok && r > unicode.MaxASCII {
		return sign, map[bool]float64{false: 1.2, true: 0.8}[r == '−']
	} else if ok {
		return sign, asciiEms(r)
	}
	switch {
	case r <= unicode.MaxASCII:
		return string(r), asciiEms(r)
	case r >= 'α' && r <= 'ω':
		return "$" + smallGreek[r-'α'] + "$", 0.7
	case r >= 'Α' && r <= 'Ω':
		return "$" + capitalGreek[r-'Α'] + "$", 1.1
	}
	if parts := []rune(norm.NFD.String(string(r))); len(parts) == 2 && parts[0] <= unicode.MaxASCII && unicode.IsLetter(parts[0]) && latexAccents[parts[1]] != "" {
		return fmt.Sprintf(`\%s{%c}`, latexAccents[parts[1]], parts[0]), asciiEms(parts[0])
	}
	return fmt.Sprintf(`\charorcode{%04X}`, r), 5.8
}

// asciiEms rounds up the widths of Computer Modern.
func asciiEms(r rune) float64 {
	switch {
	case strings.ContainsRune(" ijlf.,:;!'-[]|", r):
		return 0.34
	case strings.ContainsRune("rst()", r):
		return 0.4
	case unicode.IsDigit(r) || strings.ContainsRune("acegoz*_", r):
		return 0.5
	case strings.ContainsRune("MW", r):
		return 1.03
	case unicode.IsUpper(r) || strings.ContainsRune("mw%=+<>&#@", r):
		return 0.84
	}
	return 0.56
}

// ems returns how wide text is set, at most.
func ems(text string) (width float64) {
	for _, r := range text {
		_, ems := latexRune(r)
		width += ems
	}
	return width
}
