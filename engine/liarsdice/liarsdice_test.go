package liarsdice

import (
	"testing"

	"github.com/bluffsim/bluffsim/engine/enginetest"
)

func TestConforms(t *testing.T) { enginetest.Run(t, Spec, enginetest.Options{Games: 100}) }
