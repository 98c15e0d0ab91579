package command

import (
	"slices"
	"testing"

	"codebreaker/game"
)

func TestEveryVariantHasACommand(t *testing.T) {
	for _, variant := range game.Variants() {
		row, listed := commands[Name(variant)]
		if !listed {
			t.Errorf("%s needs a row in playCommands", variant)
			continue
		}
		for _, line := range []string{string(variant), "daily " + string(variant), "solve " + string(variant) + " " + row.exampleRow} {
			if request, err := Parse(line); err != nil || request.Rules != game.Default(variant) || row.exampleRow == "" {
				t.Errorf("%q: got %+v, %v", line, request.Rules, err)
			}
		}
	}
}

func TestNoWordMeansTwoThings(t *testing.T) {
	words := commandWords(func(Name) bool { return true })
	for i, word := range words {
		if slices.Contains(words[:i], word) {
			t.Errorf("two commands are called %s", word)
		}
	}
	for name, row := range commands {
		for _, o := range row.acceptedOptions() {
			for _, word := range append([]string{o.name}, o.aliases...) {
				if first, _ := findOption(allOptions, word); first.name != o.name || first.greedy != o.greedy || first.spaced != o.spaced || (first.value == "") != (o.value == "") {
					t.Errorf("%s: --%s is scanned differently from another command's", name, word)
				}
			}
		}
	}
}
