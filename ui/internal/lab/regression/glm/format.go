package glm

import (
	"math"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

// score writes log L, AIC or BIC, of which only differences matter.
func score(x float64) string { return i18n.Fixed(x, 2) }

// signed writes a difference of scores.
func signed(x float64) string {
	if x >= 0.005 {
		return "+" + score(x)
	}
	return score(x)
}

// leastP is the smallest p-value that is written out.
const leastP = 0.0001

func pValue(p float64) string {
	if p < leastP {
		return "< 0.0001"
	}
	return i18n.Digits(p, 2)
}

// ratio writes the exponential of a coefficient, with enough digits to tell it from 1.
func ratio(coefficient float64) string {
	const farFromOne = 9
	if math.Abs(coefficient) > farFromOne {
		return i18n.FromLog(coefficient)
	}
	return i18n.Resolved(math.Exp(coefficient), max(math.Abs(coefficient)/10, 1e-9))
}

// shortened cuts a name that would crowd out the numbers beside it.
func shortened(text string, most int) string {
	letters := []rune(strings.Join(strings.Fields(text), " "))
	if len(letters) <= most {
		return string(letters)
	}
	// The end of a term's name holds its level.
	return string(letters[:most/2]) + "…" + string(letters[len(letters)-most/2+1:])
}
