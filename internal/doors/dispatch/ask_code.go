package dispatch

import (
	"fmt"
	"strings"

	"codebreaker/internal/arena"
	"codebreaker/internal/tools/console"
	"codebreaker/internal/tools/problem"
)

// askForCode serves --as -, which keeps a sign-in code off the screen and out of the shell's history.
func (v *visit) askForCode() error {
	if v.request.As != arena.AskForCode {
		return nil
	}
	prompt, end := "Sign-in code: ", "\r\n"
	switch {
	case v.request.JSON:
		prompt, end = "", ""
	case v.Terminal == nil: // any echo is then the client's own
		prompt, end = "Sign-in code (ssh -t hides it as you type):\n", ""
	}
	fmt.Fprint(v.Err, prompt)
	input, rest, err := console.ReadHidden(v.ctx, v.In, v.Terminal != nil)
	fmt.Fprint(v.Err, end)
	if err != nil {
		return err
	}
	v.In, v.request.As, v.Visitor.CodeHidden = rest, strings.TrimSpace(input.Text), true
	if v.request.As == "" {
		return problem.New(problem.Usage, "--as - reads a sign-in code from the first line of input, and none came")
	}
	return nil
}
