package web

import (
	"html/template"
	"strings"
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/util"

	"github.com/bluffsim/bluffsim/docs"
)

// A topic is one section of a page of the manual.
type topic struct {
	Title string
	Body  template.HTML
}

// manual returns the topics that stand beside the editor, by page.
var manual = sync.OnceValue(func() map[string][]topic {
	return map[string][]topic{"Reference": topics(docs.GameFiles), "Recipes": topics(docs.Recipes)}
})

// topics leaves out a page's introduction, which is written for the command line.
func topics(page string) (all []topic) {
	markdown := goldmark.New(goldmark.WithExtensions(extension.Table),
		goldmark.WithRendererOptions(renderer.WithNodeRenderers(util.Prioritized(inApp{}, 0))))
	for _, section := range strings.Split(page, "\n## ")[1:] {
		title, text, _ := strings.Cut(section, "\n")
		var body strings.Builder
		_ = markdown.Convert([]byte(text), &body) // a Builder takes any write
		all = append(all, topic{title, template.HTML(body.String())})
	}
	return all
}

// inApp draws links as their text, since the app has no other pages of the manual, and
// code so that a recipe can be copied without its marks.
type inApp struct{}

func (inApp) RegisterFuncs(r renderer.NodeRendererFuncRegisterer) {
	r.Register(ast.KindLink, func(util.BufWriter, []byte, ast.Node, bool) (ast.WalkStatus, error) { return ast.WalkContinue, nil })
	r.Register(ast.KindFencedCodeBlock, func(w util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		code := string(node.Lines().Value(source))
		if string(node.(*ast.FencedCodeBlock).Language(source)) != "diff" {
			code = " " + strings.ReplaceAll(strings.TrimSuffix(code, "\n"), "\n", "\n ")
		}
		return ast.WalkContinue, templates().ExecuteTemplate(w, "diff", diffLines(code))
	})
}

// A diffLine is "added", "taken", "same", or a "gap" between the others.
type diffLine struct{ Kind, Text string }

// diffLines reads text in which each line starts with +, - or a space.
func diffLines(text string) (lines []diffLine) {
	for line := range strings.Lines(text) {
		kind, marked := map[byte]string{'+': "added", '-': "taken", ' ': "same", '\n': "same"}[line[0]]
		if !marked {
			kind, line = "gap", "."
		}
		lines = append(lines, diffLine{kind, strings.TrimSuffix(line[1:], "\n")})
	}
	return lines
}
