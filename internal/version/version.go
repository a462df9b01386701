// Package version says which build of bluffsim is running.
package version

import "runtime/debug"

const module = "github.com/bluffsim/bluffsim"

// base stands in where the build does not know the module's version, as when
// it was made from an archive.
const base = "v0.2.0"

// String returns the module's version, also inside another module's program.
func String() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return base
	}
	for _, m := range append(info.Deps, &info.Main) {
		if m.Path == module && m.Replace == nil && m.Version != "" && m.Version != "(devel)" {
			return m.Version
		}
	}
	return base
}
