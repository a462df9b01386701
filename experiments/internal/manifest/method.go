package manifest

import (
	"cmp"

	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// Methods are the experiments that this program has, by name.
type Methods map[string]runner.Method

// Method returns the run's method, with an error if it would ask for other games now.
func (m *Manifest) Method(methods Methods) (runner.Method, error) {
	method, ok := methods[m.Spec.Command]
	if !ok {
		return method, usage.Errorf("the run was made by bluffsim %s with the command %s, which this program lacks", m.Version, usage.Quote(m.Spec.Command))
	}
	if method.Revision != m.MethodRevision() {
		return method, m.revised(method.Name, m.MethodRevision(), method.Revision, "report and export still work.")
	}
	return method, nil
}

// MethodRevision returns the revision of the method that the run last played under.
func (m *Manifest) MethodRevision() int { return cmp.Or(m.History.Revision, m.Revision) }

// CanAdopt reports whether a run may go on under a later revision of its
// method. A search may: whatever games it asks for, the stored ones are as good
// as new ones.
func (m *Manifest) CanAdopt(method runner.Method) bool {
	return method.Rounds && method.Revision > m.MethodRevision()
}
