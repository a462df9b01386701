package usage

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"unicode/utf8"
)

// The parsers of JSON and TOML look at bytes, and name the first byte of a
// curly quote as if it were a character: 'â', or U+00E2 'â'.
var byteAsCharacter = regexp.MustCompile(`(U\+00[89A-F][0-9A-F] )?'[\x{a0}-\x{ff}]'|U\+00[89A-F][0-9A-F]|'\\u00[89a-f][0-9a-f]'`)

// Character mends a parser's complaint about the byte at an offset, so that it
// names the character that was typed.
func Character(complaint string, text []byte, offset int) string {
	if offset < 0 || offset >= len(text) || text[offset] < utf8.RuneSelf {
		return complaint
	}
	name := fmt.Sprintf("byte %#x, which is not UTF-8,", text[offset])
	if r, size := utf8.DecodeRune(text[offset:]); size > 1 {
		name = fmt.Sprintf("%#U", r)
	}
	return byteAsCharacter.ReplaceAllLiteralString(complaint, name)
}

// JSON is Character for the error of json.Unmarshal.
func JSON(err error, text []byte) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return errors.New(Character(err.Error(), text, int(syntax.Offset)-1))
	}
	return err
}
