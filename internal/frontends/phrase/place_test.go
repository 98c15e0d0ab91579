package phrase

import (
	"testing"

	"codebreaker/internal/state/views"
)

func TestPlace(t *testing.T) {
	for want, place := range map[string]views.Place{
		"":                   {},
		"second of two":      {Rank: 2, Of: 2},
		"joint tenth of ten": {Rank: 10, Of: 10, Tied: true},
		"1st of 11":          {Rank: 1, Of: 11},
		"12th of 30":         {Rank: 12, Of: 30},
		"23rd of 30":         {Rank: 23, Of: 30},
		"111th of 500":       {Rank: 111, Of: 500},
	} {
		if got := Place(place); got != want {
			t.Errorf("%+v is %q, want %q", place, got, want)
		}
	}
}
