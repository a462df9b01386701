// Package study sets the options of a command from a TOML file. Every command and
// option can be used in one without being named here.
package study

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/big"
	"os"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2/unstable"
	xunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/internal/version"
)

// Limits on a study.
const (
	maxBytes = 64 << 10
	maxKeys  = 1000
	maxDepth = 4 // the parts of a key, with those of its table: vary.mcts.sims has 3
)

// format is the latest version of the format.
const format = 1

// A Study is a file's keys, in the order written.
type Study struct {
	path    string
	entries []entry
}

// An entry is one key with its value, or with the values of its list.
type entry struct {
	key    []string // with its table's name first
	line   int
	values []value
	isList bool
}

type value struct {
	text   string // as it would be typed
	line   int
	isBool bool
}

// Read reads a study.
func Read(path string) (*Study, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, usage.Errorf("cannot read the study: %w", err)
	}
	defer func() { _ = file.Close() }() // it was only read
	content, err := io.ReadAll(io.LimitReader(file, maxBytes+1))
	if err != nil {
		return nil, usage.Errorf("cannot read the study: %w", err)
	}
	return parse(path, content)
}

// errorf reports bad input in a line of the file.
func (s *Study) errorf(line int, format string, args ...any) error {
	return usage.Errorf("%s, line %d: %w", s.path, line, fmt.Errorf(format, args...))
}

// A reader walks go-toml's syntax tree, which unlike a decoded map keeps the
// keys' order and lines.
type reader struct {
	*Study
	toml unstable.Parser
}

func parse(path string, content []byte) (*Study, error) {
	if len(content) > maxBytes {
		return nil, usage.Errorf("%s is too large for a study; the limit is %d KiB", path, maxBytes>>10)
	}
	r := reader{Study: &Study{path: path}}
	text, err := r.decode(content)
	if err != nil {
		return nil, err
	}
	r.toml.Reset(text)
	var table []string
	for r.toml.NextExpression() {
		switch node := r.toml.Expression(); node.Kind {
		case unstable.KeyValue:
			err = r.keyValue(table, node)
		case unstable.ArrayTable:
			_, line := r.key(nil, node)
			err = r.errorf(line, "a study's tables have single brackets, as in [rules]")
		default:
			table, _ = r.key(nil, node)
		}
		if err != nil {
			return nil, err
		}
	}
	if err := r.toml.Error(); err != nil {
		return nil, r.syntaxError(err)
	}
	if len(r.entries) == 0 {
		return nil, usage.Errorf(`%s is empty; the shortest study is: agents = ["mcts", "greedy"]`, path)
	}
	return r.Study, nil
}

// decode gives UTF-8 with plain line ends, however an editor saved the file.
func (r *reader) decode(content []byte) ([]byte, error) {
	text, _, err := transform.Bytes(xunicode.BOMOverride(transform.Nop), content)
	if err != nil {
		return nil, usage.Errorf("%s: %w; save it as UTF-8", r.path, err)
	}
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text)), "\n")
	for i, line := range lines {
		if strings.HasPrefix(strings.TrimSpace(line), "#") {
			lines[i] = "" // so a comment may be in any encoding
		} else if !utf8.ValidString(line) || strings.Contains(line, "\x00") {
			return nil, r.errorf(i+1, "this is not UTF-8 text; save the file as UTF-8")
		}
	}
	return []byte(strings.Join(lines, "\n")), nil
}

func (r *reader) line(node *unstable.Node) int { return r.toml.Shape(node.Raw).Start.Line }

func (r *reader) key(table []string, node *unstable.Node) (key []string, line int) {
	key = slices.Clone(table)
	for parts := node.Key(); parts.Next(); {
		if key = append(key, string(parts.Node().Data)); line == 0 {
			line = r.line(parts.Node())
		}
	}
	return key, line
}

func (r *reader) keyValue(table []string, node *unstable.Node) error {
	var e entry
	switch e.key, e.line = r.key(table, node); {
	case len(e.key) > maxDepth:
		return r.errorf(e.line, "this key is nested too deeply; the limit is %d levels", maxDepth)
	case len(r.entries) == maxKeys:
		return r.errorf(e.line, "there are too many keys; the limit is %d", maxKeys)
	case strings.ContainsFunc(strings.Join(e.key, ""), unicode.IsControl):
		return r.errorf(e.line, "a key cannot hold a control character")
	}
	content := node.Value()
	nodes := []*unstable.Node{content}
	if e.isList = content.Kind == unstable.Array; e.isList || content.Kind == unstable.InlineTable {
		nodes = nil
		for children := content.Children(); children.Next(); {
			nodes = append(nodes, children.Node())
		}
	}
	for _, child := range nodes {
		if child.Kind == unstable.KeyValue {
			if err := r.keyValue(e.key, child); err != nil {
				return err
			}
			continue
		}
		v, err := r.value(child, e.line)
		if err != nil {
			return err
		}
		e.values = append(e.values, v)
	}
	if len(e.key) == 1 && strings.ReplaceAll(usage.Fold(e.key[0]), "-", "_") == version.FormatKey {
		// At once, as a later format may hold what this one refuses.
		if err := version.CheckFormat(string(content.Data), format); err != nil {
			return r.errorf(e.line, "%w", err)
		}
	} else if content.Kind != unstable.InlineTable {
		r.entries = append(r.entries, e)
	}
	return nil
}

const backslashHint = `in double quotes a backslash starts an escape, so write a path with forward slashes, as in "data/games.csv"`

func (r *reader) value(node *unstable.Node, line int) (value, error) {
	v := value{text: string(node.Data), line: line}
	switch node.Kind {
	case unstable.Bool:
		v.isBool = true
	case unstable.Integer:
		if n, ok := new(big.Int).SetString(v.text, 0); ok {
			v.text = n.String()
		}
	case unstable.Float:
		v.text = strings.TrimPrefix(strings.ReplaceAll(v.text, "_", ""), "+")
	case unstable.String:
		v.text, v.line = strings.TrimSpace(v.text), r.line(node)
		// "data\new.csv" is valid TOML, with a line break in it.
		if bytes.ContainsFunc(node.Data, unicode.IsControl) && bytes.ContainsRune(r.toml.Raw(node.Raw), '\\') {
			return v, r.errorf(v.line, backslashHint)
		}
		if strings.ContainsFunc(v.text, unicode.IsControl) {
			return v, r.errorf(v.line, "text cannot hold a line break or a tab")
		}
	case unstable.Array, unstable.InlineTable:
		return v, r.errorf(line, `a list holds only text and numbers, as in ["mcts:sims=500", "greedy"]`)
	default:
		return v, r.errorf(line, "a study has no dates or times; put text in quotes")
	}
	return v, nil
}

// syntaxError adds the line, and the likely cause, to go-toml's complaint.
func (r *reader) syntaxError(err error) error {
	syntax, ok := errors.AsType[*unstable.ParserError](err)
	if !ok {
		return usage.Errorf("%s: %w", r.path, err)
	}
	text := r.toml.Data()
	offset := min(max(cap(text)-cap(syntax.Highlight), 0), len(bytes.TrimRight(text, " \t\n")))
	number := bytes.Count(text[:offset], []byte("\n"))
	line := strings.TrimSpace(strings.Split(string(text), "\n")[number])
	_, after, isKey := strings.Cut(line, "=")
	hint := ""
	switch {
	case strings.Contains(line, `\`):
		hint = "; " + backslashHint
	case strings.ContainsAny(line, "“”„‘’"):
		hint = `; use straight quotes, as in "mcts"`
	case strings.ContainsRune(line, '\u00a0'):
		hint = "; the line holds a non-breaking space, so type its spaces again"
	case isKey && !strings.ContainsAny(after, `"'`):
		hint = `; all but plain numbers, true and false needs quotes, as in "6..24" and "100k"`
	case !isKey && !strings.ContainsAny(line, `[]"'`):
		hint = "; a line is key = value, a [table] or a # comment"
	}
	return r.errorf(number+1, "cannot read %s: %s%s", usage.Quote(line), usage.Character(syntax.Message, text, offset), hint)
}
