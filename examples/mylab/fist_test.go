package main

import (
	"testing"

	"github.com/bluffsim/bluffsim/engine/enginetest"
)

func TestFistConforms(t *testing.T) { enginetest.Run(t, fist, enginetest.Options{}) }
