package ngram

import (
	"maps"
	"slices"
	"testing"
)

func TestFollowersComeInOrder(t *testing.T) {
	const text = "a b a c\nb a\na b"
	want := []Token{{Text: "b"}, {Text: "c"}, {Mark: End}, {Text: "b"}}
	for limit := range 6 {
		if got := Word.Followers(text, []Token{{Text: "a"}}, limit); !slices.Equal(got, want[:min(limit, 4)]) {
			t.Errorf("the first %d are %v", limit, got)
		}
	}
}

func TestFollowersAddUpToTheCounts(t *testing.T) {
	const text = "to be or not to be\n\n to see\u00a0or be seen \r\n보고 또 보고"
	for _, options := range []Options{{1, Word}, {2, Word}, {3, Word}, {1, Character}, {3, Character}} {
		m, err := Count(t.Context(), text, options)
		if err != nil {
			t.Fatal(err)
		}
		for number := range m.Contexts() {
			context, got, want := m.Context(number).Tokens, map[Token]int{}, map[Token]int{}
			for _, token := range options.Unit.Followers(text, context, m.Tokens()) {
				got[token]++
			}
			next, _ := m.Next(context, 0)
			for _, successor := range next.Seen {
				want[successor.Token] = successor.Count
			}
			if !maps.Equal(got, want) {
				t.Errorf("%+v after %v: %v, want %v", options, context, got, want)
			}
		}
	}
}
