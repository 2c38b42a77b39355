package syntax

import (
	"regexp"
	"strings"
	"unicode"
)

// greek lists the letters that TeX has commands for.
var greek = map[string]string{
	"alpha": "α", "beta": "β", "gamma": "γ", "delta": "δ", "epsilon": "ε", "zeta": "ζ", "eta": "η", "theta": "θ",
	"iota": "ι", "kappa": "κ", "lambda": "λ", "mu": "μ", "nu": "ν", "xi": "ξ", "pi": "π", "rho": "ρ", "sigma": "σ",
	"tau": "τ", "upsilon": "υ", "phi": "φ", "chi": "χ", "psi": "ψ", "omega": "ω",
	"Gamma": "Γ", "Delta": "Δ", "Theta": "Θ", "Lambda": "Λ", "Xi": "Ξ", "Pi": "Π", "Sigma": "Σ", "Phi": "Φ",
	"Psi": "Ψ", "Omega": "Ω",
}

var numbered = regexp.MustCompile(`^(\pL+)(?:_?([0-9]+)|([₀-₉]+))?$`)

// nameTeX sets a single letter, with a number after it or not, as a symbol, and any other name as text.
func nameTeX(name string) string {
	parts := numbered.FindStringSubmatch(name)
	if parts == nil {
		return textTeX(name)
	}
	symbol := letterTeX(parts[1])
	subscript := parts[2] + strings.Map(func(r rune) rune { return r - '₀' + '0' }, parts[3])
	switch {
	case symbol == "":
		return textTeX(name)
	case subscript == "":
		return symbol
	}
	return symbol + "_{" + subscript + "}"
}

func letterTeX(letter string) string {
	if len(letter) == 1 {
		return letter
	}
	for name, character := range greek {
		if letter == name || letter == character {
			return `\` + name
		}
	}
	return ""
}

// escapes holds the characters that mean something to TeX. They are set in
// mathematics, because MathJax and LaTeX differ on escapes inside \text.
var escapes = map[rune]string{
	'\\': `\backslash`, '{': `\{`, '}': `\}`, '$': `\$`, '&': `\&`, '#': `\#`, '%': `\%`, '_': `\_`,
	'^': `\wedge`, '~': `\sim`,
}

func textTeX(text string) string {
	var tex strings.Builder
	for _, r := range text {
		switch {
		case escapes[r] != "":
			tex.WriteString("}{" + escapes[r] + `}\text{`)
		case unicode.IsGraphic(r):
			tex.WriteRune(r)
		default:
			tex.WriteByte(' ')
		}
	}
	return strings.ReplaceAll(`\text{`+tex.String()+"}", `\text{}`, "")
}
