package folder

// For the tests that also need the package export, which imports this one.
var (
	FixtureMethods = fixtureMethods
	Searching      = searching
)
