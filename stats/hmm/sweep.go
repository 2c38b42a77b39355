package hmm

import "math"

// sweep runs the recursion v(t) = b(t) ∘ M·v(previous t) and stores v in out. Forwards
// M is the transposed transition matrix and v is α. Backwards M is the matrix itself and
// v is b·β. At the first time, first stands for M·v. It rescales v only when that gets
// small, and returns the log of v's last sum without the rescaling, and whether that
// is accurate.
func sweep(out, emitted, transition [][]float64, first []float64, forwards bool) (logSum float64, ok bool) {
	k := len(out)
	matrix, ahead := make([]float64, k*k), make([]float64, k)
	copy(ahead, first)
	for i, row := range transition {
		for j, p := range row {
			if forwards {
				matrix[j*k+i] = p
			} else {
				matrix[i*k+j] = p
			}
		}
	}
	t, end, step := 0, len(out[0]), 1
	if !forwards {
		t, end, step = end-1, -1, -1
	}
	for {
		var sum float64
		switch k {
		case 3:
			t, sum = advance3(out, emitted, (*[9]float64)(matrix), ahead, t, end, step)
		case 4:
			t, sum = advance4(out, emitted, (*[16]float64)(matrix), ahead, t, end, step)
		default:
			t, sum = advance(out, emitted, matrix, ahead, t, end, step)
		}
		if !(sum >= leastSum) {
			return 0, false
		}
		logSum += math.Log(sum)
		for i := range out {
			out[i][t] /= sum
		}
		if t+step == end {
			return logSum, true
		}
		multiply(ahead, matrix, out, t)
		t += step
	}
}

// multiply sets ahead to M·v(t).
func multiply(ahead, matrix []float64, out [][]float64, t int) {
	for i := range ahead {
		sum := 0.0
		for j, p := range matrix[i*len(out):][:len(out)] {
			sum += p * out[j][t]
		}
		ahead[i] = sum
	}
}

// advance goes on from time t, where M·v is ahead, to the last time or the first that
// needs rescaling. It returns that time and the sum of v there.
func advance(out, emitted [][]float64, matrix, ahead []float64, t, end, step int) (int, float64) {
	for ; ; t += step {
		sum := 0.0
		for i, p := range ahead {
			p *= emitted[i][t]
			out[i][t] = p
			sum += p
		}
		if sum < rescaleBelow || t+step == end {
			return t, sum
		}
		multiply(ahead, matrix, out, t)
	}
}

// advance3 is advance for three states, or fewer padded with zeros, with v in registers.
func advance3(out, emitted [][]float64, m *[9]float64, ahead []float64, t, end, step int) (int, float64) {
	n := len(out[0])
	out0, out1, out2 := out[0][:n], out[1][:n], out[2][:n]
	b0, b1, b2 := emitted[0][:n], emitted[1][:n], emitted[2][:n]
	a0, a1, a2 := ahead[0], ahead[1], ahead[2]
	for ; ; t += step {
		v0, v1, v2 := a0*b0[t], a1*b1[t], a2*b2[t]
		out0[t], out1[t], out2[t] = v0, v1, v2
		if sum := v0 + v1 + v2; sum < rescaleBelow || t+step == end {
			return t, sum
		}
		a0 = m[0]*v0 + m[1]*v1 + m[2]*v2
		a1 = m[3]*v0 + m[4]*v1 + m[5]*v2
		a2 = m[6]*v0 + m[7]*v1 + m[8]*v2
	}
}

// advance4 is advance for four states.
func advance4(out, emitted [][]float64, m *[16]float64, ahead []float64, t, end, step int) (int, float64) {
	o, b := (*[4][]float64)(out), (*[4][]float64)(emitted)
	a0, a1, a2, a3 := ahead[0], ahead[1], ahead[2], ahead[3]
	for ; ; t += step {
		v0, v1, v2, v3 := a0*b[0][t], a1*b[1][t], a2*b[2][t], a3*b[3][t]
		o[0][t], o[1][t], o[2][t], o[3][t] = v0, v1, v2, v3
		if sum := v0 + v1 + v2 + v3; sum < rescaleBelow || t+step == end {
			return t, sum
		}
		a0 = m[0]*v0 + m[1]*v1 + (m[2]*v2 + m[3]*v3)
		a1 = m[4]*v0 + m[5]*v1 + (m[6]*v2 + m[7]*v3)
		a2 = m[8]*v0 + m[9]*v1 + (m[10]*v2 + m[11]*v3)
		a3 = m[12]*v0 + m[13]*v1 + (m[14]*v2 + m[15]*v3)
	}
}
