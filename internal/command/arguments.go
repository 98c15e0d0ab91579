package command

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"codebreaker/game"
	"codebreaker/internal/typed"
)

// chooseVariant starts the rules from the defaults of the command's game.
func (d *draft) chooseVariant(e entry) error {
	variant := e.variant
	switch {
	case e.variable && len(d.args) > 0 && !strings.Contains(d.args[0], "="):
		text := d.next()
		name, _ := commandName(text)
		if name != Mastermind && name != Mild {
			return usage("unknown game%s%s (the games are mastermind and mild)",
				mention(text), didYouMean("", fold(text), []string{"mastermind", "mild", "mastermild"}))
		}
		variant = commands[name].variant
	case e.variable:
		variant = game.Mastermind
	case d.Name == Settings:
		variant = commands[d.impliedCommand()].variant
	}
	if variant != "" {
		d.Rules = game.Default(variant)
	}
	return nil
}

// partOfSecret matches the places where package game's errors repeat their input.
var partOfSecret = regexp.MustCompile(`^(".*"|color .) is `)

// checkRules checks the rules as a whole, and reads the secret under them.
func (d *draft) checkRules() error {
	if d.Rules.Variant == "" {
		return nil
	}
	d.RulesGiven = d.has(ruleOptions...)
	if err := d.Rules.Validate(); err != nil {
		return usage("impossible rules: %v", err)
	}
	if d.Secret == "" {
		return nil
	}
	if d.Random {
		return usage("--random and --secret cannot both be given")
	}
	var err error
	if d.Secret, d.Fitted, err = d.Rules.ParseSecret(string(d.Secret)); err != nil {
		return usage("invalid --secret: %s", partOfSecret.ReplaceAllString(err.Error(), "one of its symbols is "))
	}
	return nil
}

func checkTop(d *draft) error {
	if d.Daily && d.Rules != game.Default(d.Rules.Variant) {
		return usage("the daily is played at the default rules, so --daily takes no rule options")
	}
	return nil
}

func checkForget(d *draft) error {
	if !d.has("yes") {
		return usage("this erases your name, keys, games and results for good; to go on, run: forget --yes")
	}
	return nil
}

func checkSettings(d *draft) error {
	switch {
	case d.Reset && d.Save:
		return usage("--reset and --save cannot both be given")
	case d.RulesGiven && !d.Save:
		return usage("add --save to keep these rules for the home screen")
	}
	return nil
}

func readRoom(d *draft) error {
	if d.CSV && d.JSON {
		return usage("--csv and --json cannot both be given")
	}
	what := "a room code"
	if d.RoomName != "" {
		what += ", before --name"
	}
	err := d.need(&d.Room, what)
	d.Room = typed.Fold(d.Room)
	return err
}

func readSignInCode(d *draft) error {
	err := d.need(&d.Code, "a sign-in code")
	d.Code = typed.Fold(d.Code)
	return err
}

func readClues(d *draft) error {
	switch {
	case d.Secret != "" && len(d.args) > 0:
		return usage("solve takes rows or --secret, not both")
	case len(d.args) > game.MaxLimit:
		return usage("solve takes at most %d rows, not %d", game.MaxLimit, len(d.args))
	}
	for len(d.args) > 0 {
		row, err := readClue(d.Rules, d.next())
		if err != nil {
			return usage("row %d: %v", len(d.Rows)+1, err)
		}
		d.Rows = append(d.Rows, row)
	}
	return nil
}

var clueForm = regexp.MustCompile(`^([^=]*)=([-+]?\d{1,4}),([-+]?\d{1,4})$`)

func readClue(rules game.Rules, text string) (game.Row, error) {
	parts := clueForm.FindStringSubmatch(fold(text))
	if parts == nil {
		form := "GUESS=BLACK,WHITE with no blanks, like 1122=1,0"
		if rules.Variant == game.Mild {
			form = "GUESS=SVD,HD with no blanks, like 1234=-5,3"
		}
		return game.Row{}, fmt.Errorf("write it as %s", form)
	}
	guess, err := rules.ParseGuess(parts[1])
	if err != nil {
		return game.Row{}, err
	}
	// The pattern lets only short numbers through.
	a, _ := strconv.Atoi(parts[2])
	b, _ := strconv.Atoi(parts[3])

	if rules.Variant == game.Mild {
		if most := 9 * rules.Length; a < -most || a > most || b < 0 || b > rules.Length {
			return game.Row{}, fmt.Errorf("SVD must be from %d to %d, and HD from 0 to %d", -most, most, rules.Length)
		}
		return game.Row{Guess: guess, Feedback: game.Feedback{SVD: a, HD: b}}, nil
	}
	if a < 0 || b < 0 || a+b > rules.Length {
		return game.Row{}, fmt.Errorf("black and white must each be from 0 to %d, and at most %[1]d together", rules.Length)
	}
	return game.Row{Guess: guess, Feedback: game.Feedback{Black: a, White: b}}, nil
}
