package ngram

import "slices"

// Followers returns the tokens that follow a context in a text, in the text's order and
// at most limit of them. They are what [Count] tallies for that context, one by one. The
// context has the N−1 tokens of [Model.Context], start marks included.
//
// Deprecated: This serves only the app's own plots. It stays, but will not be improved.
func (u Unit) Followers(text string, context []Token, limit int) []Token {
	var followers []Token
	recent := make([]Token, len(context))
	read := func(token Token) {
		if len(followers) < limit && slices.Equal(recent, context) {
			followers = append(followers, token)
		}
		if len(recent) > 0 {
			copy(recent, recent[1:])
			recent[len(recent)-1] = token
		}
	}
	for sentence := range sentences(text) {
		for i := range recent {
			recent[i] = Token{Mark: Start}
		}
		for word := range u.split(sentence) {
			read(Token{Text: word})
		}
		read(Token{Mark: End})
		if len(followers) >= limit {
			break
		}
	}
	return followers
}
