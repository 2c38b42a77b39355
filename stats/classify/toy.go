package classify

import (
	"math"
	"math/rand/v2"
)

// Each of these draws n points in the plane, within about [−1, 1]² before normal noise
// of the given standard deviation is added to both features. The classes take turns,
// and a larger sample from the same source begins with the smaller one.

// Blobs draws one round cloud a class, with the centres on a circle.
func Blobs(n, classes int, noise float64, src rand.Source) Data {
	return scatter(n, classes, noise, src, func(class int, _ *rand.Rand) (x, y float64) {
		return polar(0.7, math.Pi*(1.25+2*float64(class)/float64(classes)))
	})
}

// Moons draws two half circles that reach into each other.
func Moons(n int, noise float64, src rand.Source) Data {
	return scatter(n, 2, noise, src, func(class int, random *rand.Rand) (x, y float64) {
		x, y = polar(2./3, math.Pi*random.Float64())
		side := float64(1 - 2*class)
		return side * (x - 1./3), side * (y - 1./6)
	})
}

// XOR draws two classes that each fill two opposite quadrants.
func XOR(n int, noise float64, src rand.Source) Data {
	return scatter(n, 2, noise, src, func(class int, random *rand.Rand) (x, y float64) {
		side := float64(1 - 2*random.IntN(2))
		x, y = 0.1+0.9*random.Float64(), 0.1+0.9*random.Float64()
		return side * x, side * float64(1-2*class) * y
	})
}

// Spirals draws one arm a class. The more arms, the less far each winds.
func Spirals(n, classes int, noise float64, src rand.Source) Data {
	return scatter(n, classes, noise, src, func(class int, random *rand.Rand) (x, y float64) {
		along := random.Float64()
		return polar(0.15+0.85*along, 2*math.Pi*(float64(class)+2.5*along)/float64(classes))
	})
}

func polar(radius, angle float64) (x, y float64) {
	sin, cos := math.Sincos(angle)
	return radius * cos, radius * sin
}

func scatter(
	n, classes int, noise float64, src rand.Source, place func(class int, random *rand.Rand) (x, y float64),
) Data {
	random := rand.New(src)
	data := Data{X: split(make([]float64, 2*n), 2), Class: make([]int, n)}
	for i := range n {
		data.Class[i] = i % classes
		x, y := place(data.Class[i], random)
		data.X[0][i], data.X[1][i] = x+noise*random.NormFloat64(), y+noise*random.NormFloat64()
	}
	return data
}
