// Package assets embeds the files that the programs carry with them.
package assets

import "embed"

// Files holds the text, the lessons with their formulas, the sample data and the licences.
// Its layout is not a stable interface.
//
//go:embed text data licences lessons formulas/formulas.json
var Files embed.FS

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
