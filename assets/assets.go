// Package assets embeds the files that the programs carry with them.
package assets

import "embed"

// Files holds the text, the lessons, the examples, the sample data and the licences.
// Its layout is not a stable interface.
//
//go:embed text data licences lessons examples
var Files embed.FS

// Formulas holds the lessons' formulas, as TeX and typeset. Its layout is not a stable interface.
//
//go:embed formulas
var Formulas embed.FS

// MathJax is a script that typesets TeX, under the Apache License. It is not a stable interface.
//
//go:embed mathjax/bundle.js
var MathJax string

// FontRegular is Pretendard Regular, under the SIL Open Font License.
//
//go:embed fonts/Pretendard-Regular.ttf
var FontRegular []byte

// FontBold is Pretendard Bold, under the SIL Open Font License.
//
//go:embed fonts/Pretendard-Bold.ttf
var FontBold []byte

// Icon is the app's icon, as a PNG file.
//
//go:embed icon.png
var Icon []byte
