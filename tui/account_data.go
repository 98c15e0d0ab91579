package tui

import (
	"fmt"
	"strings"

	"codebreaker/internal/features/mydata"
)

// showData counts the player's records. The lines themselves are for a file.
func (a account) showData() (screen, error) {
	var types []string
	counts := map[string]int{}
	for record, err := range mydata.Records(a.session) {
		if err != nil {
			return nil, err
		}
		if counts[record.Type] == 0 {
			types = append(types, record.Type)
		}
		counts[record.Type]++
	}
	return &pager{visit: a.visit, back: a.menu, title: "My data", text: func(width int) (lines []string) {
		if len(types) == 0 {
			return paragraphs(width, "Nothing is stored about you.")
		}
		for _, kind := range types {
			lines = append(lines, fmt.Sprintf("%6d  %s", counts[kind], strings.ReplaceAll(kind, "_", " ")))
		}
		if a.look.Browser {
			a.offerFile("mydata")
			return lines
		}
		return append(append(lines, ""), paragraphs(width,
			"To save it all, run this with your key, or with --as and your sign-in code:",
			a.look.Accent.On(a.invite("mydata")+" > mydata.jsonl"))...)
	}}, nil
}
