package ngram

import (
	"math/rand/v2"
	"slices"
)

// Sample draws one sentence, smoothed as by [Model.Next] but given that every
// token is in the vocabulary. The last token is the end mark, unless the sentence
// was cut off at limit tokens. [Unit.Join] turns the tokens into text.
func (m *Model) Sample(src rand.Source, alpha float64, limit int) ([]Token, error) {
	if err := checkAlpha(alpha); err != nil {
		return nil, err
	}
	random := rand.New(src)
	ids := slices.Repeat([]int32{startID}, m.options.Order-1)
	var tokens []Token
	for id := startID; id != endID && len(tokens) < limit; {
		id = m.draw(random, m.find(ids[len(tokens):]), alpha)
		ids, tokens = append(ids, id), append(tokens, m.tokens[id])
	}
	return tokens, nil
}

// draw uses that a smoothed distribution is a mixture of the counts, with weight
// total, and the uniform distribution, with weight αV.
func (m *Model) draw(random *rand.Rand, c contextCount, alpha float64) int32 {
	u := random.Float64() * (float64(c.total) + alpha*float64(m.Vocabulary()))
	for _, cell := range m.cells[c.first:c.end] {
		u -= float64(cell.count)
		if u < 0 {
			return cell.id
		}
	}
	return endID + random.Int32N(int32(m.Vocabulary()))
}
