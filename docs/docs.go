// Package docs holds the pages of the manual that the web app shows beside its editor.
package docs

import _ "embed"

// GameFiles is the reference of the language, in Markdown.
//
//go:embed game-files.md
var GameFiles string

// Recipes has ten changes to a game, in Markdown.
//
//go:embed recipes.md
var Recipes string
