package results

// A Chart is the content of one picture, which package chart draws. It has
// Bars, Bins, Curves, Heat or Graph.
type Chart struct {
	Name  string // the file's name without its ending; never a user's text
	Title string
	Note  string // a line under the title, such as what the error bars are
	X, Y  Axis
	Marks []Mark
	// Detail keeps the chart off the report's first page, which has room for one.
	Detail bool `json:",omitempty"`

	Bars   []Bar // values along X, one row each from the top
	Bins   []Bin // a histogram
	Curves []Curve
	Heat   *Heat
	Graph  *Graph `json:",omitempty"`
}

// An Axis says how to label values.
type Axis struct {
	Label   string
	Percent bool     // values are shares
	Log     bool     // values of 0 or less are left out
	Names   []string // for the values 0, 1, 2 and so on, where they are categories
}

// A Mark is a labelled line at From or, if To is greater, a shaded band. It
// stands on the X axis unless OnY is set.
type Mark struct {
	Label    string
	From, To float64
	OnY      bool
}

// A Bar is one estimate with its error bar.
type Bar struct {
	Label string
	Estimate
}

// A Bin is the share of games whose value lies between From and To.
type Bin struct{ From, To, Share float64 }

// A Curve is a line through points, with a band for their intervals. One that
// has a single point is drawn as a labelled dot with an error bar.
type Curve struct {
	Label  string
	Points []Point
}

// A Point is an estimate at X. One whose interval is [0, 0] is exact.
type Point struct {
	X float64
	Estimate
}

// A Heat map colours a grid, whose columns are X.Names and whose rows, from
// the top, are Y.Names.
type Heat struct {
	Scale Axis     // what the colours stand for
	Mid   *float64 // if set, colours diverge from this value
	Cells [][]HeatCell
}

// A HeatCell is one square of a heat map.
type HeatCell struct {
	Value  float64
	Text   string // written on it, if there is room
	Empty  bool   // has no value
	Strong bool   // stands out: significant, or the pick
}

// A Graph is some things, and arrows between them.
type Graph struct {
	Nodes  []Node
	Arrows []Arrow
}

// A Node is one circle of a graph.
type Node struct {
	Label  string
	Size   float64 // from 0 to 1
	Strong bool    // stands out
}

// An Arrow joins two nodes, by their positions.
type Arrow struct {
	From, To int
	Strong   bool // stands out
}
