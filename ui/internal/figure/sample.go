package figure

import "math"

// Span returns n evenly spaced values from low to high.
func Span(low, high float64, n int) []float64 {
	xs := make([]float64, n)
	for i := range xs {
		xs[i] = Between(low, high, float64(i)/float64(max(n-1, 1)))
	}
	return xs
}

// Between returns the value a share t of the way from a to b, exactly so at both ends.
func Between(a, b, t float64) float64 {
	switch t {
	case 0:
		return a
	case 1:
		return b
	}
	return a + (b-a)*t
}

// Apply returns f at each of xs.
func Apply(xs []float64, f func(float64) float64) []float64 {
	ys := make([]float64, len(xs))
	for i, x := range xs {
		ys[i] = f(x)
	}
	return ys
}

// Curve returns the graph of f across the axis.
func Curve(x Axis, f func(float64) float64, style Style) Line {
	xs := Span(x.Min, x.Max, 201)
	return Line{X: xs, Y: Apply(xs, f), Style: style}
}

// Series returns the line through (0, ys[0]), (1, ys[1]) and so on.
func Series(ys []float64, style Style) Line {
	return Line{X: Span(0, float64(len(ys)-1), len(ys)), Y: ys, Style: style}
}

// Segment returns one straight line.
func Segment(x0, y0, x1, y1 float64, style Style) Line {
	return Line{X: []float64{x0, x1}, Y: []float64{y0, y1}, Style: style}
}

// Dot returns one prominent marker.
func Dot(x, y float64, role Role, shape Shape) Points {
	return Points{X: []float64{x}, Y: []float64{y}, Style: Style{Role: role}, Shape: shape, Radius: 5.5}
}

// Ellipse returns the outline at the given number of standard deviations around a
// normal distribution with mean (x, y) and covariance [[xx, xy], [xy, yy]].
// It is a circle times the Cholesky factor.
func Ellipse(x, y, xx, xy, yy, deviations float64, style Style) Line {
	const corners = 64
	a := math.Sqrt(xx)
	b := xy / a
	c := math.Sqrt(max(yy-b*b, 0))
	line := Line{X: make([]float64, corners+1), Y: make([]float64, corners+1), Style: style}
	for i := range line.X {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / corners)
		line.X[i] = x + deviations*a*cos
		line.Y[i] = y + deviations*(b*cos+c*sin)
	}
	return line
}

// Filled returns the polygon inside a closed line.
func (l Line) Filled(style Style) Polygon { return Polygon{X: l.X, Y: l.Y, Style: style} }

// Grid holds values at evenly spaced nodes that span the whole plot, corners
// included, row by row from the bottom left.
type Grid struct {
	Columns, Rows int
	Values        []float64
}

// SampleGrid evaluates f at size × size nodes across the axes.
func SampleGrid(x, y Axis, size int, f func(x, y float64) float64) Grid {
	return SampleShares(x, y, size, 1, func(x, y float64, into []float64) { into[0] = f(x, y) })
}

// SampleShares is [SampleGrid] for a function that writes depth values a node.
func SampleShares(x, y Axis, size, depth int, f func(x, y float64, into []float64)) Grid {
	grid := Grid{Columns: size, Rows: size, Values: make([]float64, size*size*depth)}
	for node := range size * size {
		across, up := float64(node%size)/float64(size-1), float64(node/size)/float64(size-1)
		f(x.At(across), y.At(up), grid.Values[node*depth:(node+1)*depth])
	}
	return grid
}

// Relief returns a log-likelihood surface with its contours, given its highest value.
// Colour follows the square root of the fall from the top, which near a maximum is
// proportional to distance, so the contours are evenly spaced there. The grid's
// values are overwritten.
func Relief(logLikelihood Grid, top, depth float64) []Layer {
	for i, v := range logLikelihood.Values {
		logLikelihood.Values[i] = -math.Sqrt(max(top-v, 0) / depth)
	}
	return []Layer{
		Surface{Grid: logLikelihood, Low: -1, High: 0},
		Contours{Grid: logLikelihood, Levels: Span(-1, -0.125, 8), Style: Style{Role: Ink, Width: 0.8, Alpha: 0.22}},
	}
}

// Histogram returns bars over the axis whose area adds up to 1, like a density's.
func Histogram(values []float64, x Axis, bins int, style Style) Bars {
	width := (x.Max - x.Min) / float64(bins)
	centres := Span(x.Min+width/2, x.Max-width/2, bins)
	bars := Bars{X: centres, Y: make([]float64, bins), Width: 0.92 * width, Style: style}
	share := 1 / (float64(len(values)) * width)
	for _, v := range values {
		if v >= x.Min && v <= x.Max {
			bars.Y[min(int((v-x.Min)/width), bins-1)] += share
		}
	}
	return bars
}

// Mix returns the values a share t of the way from a to b, which have one length.
func Mix(a, b []float64, t float64) []float64 {
	mixed := make([]float64, len(b))
	for i := range mixed {
		mixed[i] = Between(a[i], b[i], t)
	}
	return mixed
}
