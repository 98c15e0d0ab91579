package arena

import (
	"codebreaker/internal/tools/problem"
)

// Welcome is the operator's greeting, in lines that are free of control characters.
func (s *Session) Welcome() []string {
	if s.arena.config.Welcome == nil {
		return nil
	}
	return s.arena.config.Welcome()
}

func (a *Arena) blocks(text string) bool {
	return a.config.Blocked != nil && a.config.Blocked().Holds(text)
}

// checkWords refuses a new name or title that holds a blocked word. It does not
// repeat the text, as the screen may be a projector's.
func (a *Arena) checkWords(what, text string) error {
	if !a.blocks(text) {
		return nil
	}
	a.meter.Refused("blocked_name")
	return problem.New(problem.Usage, "that %s holds a word that is not allowed on this server; choose another", what)
}
