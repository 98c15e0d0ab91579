package dialogue

import (
	"strings"

	"codebreaker/internal/arena"
	"codebreaker/internal/frontends/command"
	"codebreaker/internal/rules/kinds"
	"codebreaker/internal/state/views"
	"codebreaker/internal/tools/console"
	"codebreaker/internal/tools/problem"
	"codebreaker/internal/tools/typed"
)

const computerWord = "/computer"

func (d *Dialogue) askForDuel() (*arena.Wait, error) {
	if d.Request.Player != "" {
		return d.Session.DuelWith(d.Request.Rules, d.Request.Player)
	}
	return d.Session.Duel(d.Request.Rules, d.Request.ComputerLevel)
}

// playDuel ends with the way to a rematch, which the menu keeps as an entry.
func (d *Dialogue) playDuel(seat *arena.Seat, pending *inputLine) error {
	opponent, rules := seat.Opponent(), seat.View().Room.Rules
	if err := d.runRoomFrom(seat, pending); err != nil || opponent == "" {
		return err
	}
	d.rematch = MenuEntry{Label: "Rematch with " + opponent, Command: command.DuelWords(rules, opponent)}
	if !d.Request.JSON && !d.Request.InMenu {
		d.Console.Aside("For a rematch, you both run duel --with and the other's name: %s", d.rematch.Command)
	}
	return nil
}

// duel waits for an opponent, and then plays the duel like any other room.
func (d *Dialogue) duel() error {
	wait, err := d.askForDuel()
	if err != nil {
		return err
	}
	defer wait.Close()
	var pending *inputLine // a script's first guess
	for announced, gone := false, false; !gone; announced = true {
		if seat, err := wait.Seat(); err != nil {
			return err
		} else if seat != nil {
			return d.playDuel(seat, pending)
		}
		if !announced {
			d.notePlace(command.DuelWords(wait.Rules, wait.With))
			d.Voice.Waiting(wait)
		}
		if pending != nil {
			err = d.pause()
		} else {
			pending, gone, err = d.readWhileWaiting(wait)
		}
		if err := d.decline(views.Game{Rules: wait.Rules}, err); err != nil {
			return err
		}
	}
	d.Console.Aside("You have stopped waiting for a duel.")
	return nil
}

func (d *Dialogue) readWhileWaiting(wait *arena.Wait) (guess *inputLine, gone bool, err error) {
	line, err := d.wait()
	_, invalid := wait.Rules.ParseGuess(line.Text)
	switch {
	case err != nil, line.Kind == console.Woken:
		return nil, false, err
	case line.endsInput(), d.quits(line, wait.Rules):
		return nil, true, nil
	case line.word == computerWord:
		return nil, false, wait.TakeComputer(strings.ToLower(typed.Fold(line.rest)))
	case line.word == helpWord:
		d.Console.Aside("%s\n%s", WaitingHelp(), d.gameHelp(wait.Rules))
		return nil, false, nil
	case invalid == nil && d.Console.Scripted():
		return &line, false, nil
	}
	return nil, false, problem.New(problem.Refused, "the duel has not begun; %s plays the computer now, and %s leaves",
		computerWord, quitWord)
}

// WaitingHelp says what can be typed during a wait for a duel.
func WaitingHelp() string {
	return "Type " + computerWord + " to play the computer instead, or " + computerWord + " LEVEL: " +
		strings.Join(kinds.ComputerLevels(), ", ") + ". " + quitWord + " leaves."
}
