package names_test

import (
	"testing"

	"codebreaker/internal/rules/names"
)

func TestWhichNamesPassForEachOther(t *testing.T) {
	for want, pairs := range map[bool][][2]string{
		false: {
			{"Marnie", "Mamie"}, {"Ian", "Lan"}, {"Ian", "lan"}, {"AI", "Al"}, {"Arnie", "Amie"}, {"Zoë Horner", "Zoë Homer"},
			{"Ann 1", "Ann L"}, {"Team 0", "Team O"}, {"Jose", "José"}, {"李\U0002ebf0", "李\U0002ebf1"}, {"李\U000323b0", "李"},
		},
		true: {
			{"Paul", "Pauӏ"}, {"Paul", "PauӀ"}, {"Paul", "Раul"}, {"Paul", "Pau1"}, {"Ian", "Іan"}, {"ian", "Іan"}, {"HANA", "ΗΑΝΑ"},
			{"Marnie", "Mаrnie"}, {"Ann", "A\u200dnn"}, {"Ann", "Ａｎｎ"}, {"Ann Lee", "ann \u200d lee"}, {"O'Neil", "O’Neil"},
			{"İpek", "ipek"}, {"IŞIK", "ışık"}, {"Strauß", "STRAUSS"}, {"Νίκος", "ΝΙΚΟΣ"}, {"Zoë", "Zoe\u0308"},
		},
	} {
		for _, pair := range pairs {
			if a, b := names.LookOf(pair[0]), names.LookOf(pair[1]); a.Like(b) != want || b.Like(a) != want {
				t.Errorf("%q like %q: want %t", pair[0], pair[1], want)
			}
		}
	}
}
