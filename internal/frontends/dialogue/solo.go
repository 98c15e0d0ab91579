package dialogue

import (
	"context"
	"strings"
	"time"

	"codebreaker/game"
	"codebreaker/internal/arena"
	"codebreaker/internal/features/hints"
	"codebreaker/internal/frontends/command"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/rules/solver"
	"codebreaker/internal/state/views"
	"codebreaker/internal/tools/console"
	"codebreaker/internal/tools/problem"
)

func (d *Dialogue) solo() error {
	r := d.Request
	if r.Games > 0 {
		return d.playRun()
	}
	start := arena.Start{Rules: r.Rules, Secret: r.Secret, FromFile: !r.Random, Practice: r.Practice, New: r.New}
	if asker, ok := d.Voice.(Asker); ok && asker.Asks(r.Rules.Variant) && !r.Random && r.Secret == "" {
		if goOn, err := d.askForSecret(asker, &start); !goOn {
			return err
		}
	}
	d.notePlace(command.GameWords(r.Rules, r.Secret, r.Random, r.Practice))
	return d.play(d.startGame(start))
}

func (d *Dialogue) daily() error {
	r := d.Request
	if !r.Day.IsZero() {
		d.notePlace(command.Daily.Words(r.Rules) + " --day " + r.Day.Format(time.DateOnly))
		return d.play(d.Session.PastDaily(r.Rules.Variant, r.Day))
	}
	d.notePlace(command.Daily.Words(r.Rules))
	return d.play(d.Session.Daily(r.Rules.Variant))
}

func (d *Dialogue) resume() error {
	if r := d.Request; r.FromRow > 0 {
		return d.play(d.Session.PlayOn(r.Game, r.FromRow))
	}
	return d.play(d.Session.ResumeGame(d.Request.Game))
}

// askForSecret puts the opening question, and after a no asks for the goal.
func (d *Dialogue) askForSecret(asker Asker, start *arena.Start) (goOn bool, err error) {
	notBegun := views.Game{Rules: start.Rules, Outcome: game.Quit}
	for wantsGoal := false; ; {
		if wantsGoal {
			asker.AskGoal(start.Rules)
		} else {
			asker.AskRandom(start.Rules)
		}
		line, err := d.nextLine()
		if err != nil || line.endsInput() {
			return false, err
		}
		switch {
		case line.word == helpWord:
			d.Console.Aside("%s", d.gameHelp(start.Rules))
		case line.word == hintWord:
			d.Voice.Declined(notBegun, problem.New(problem.Refused, "the game has not begun, so there is no hint yet"))
		case line.word == boardWord, line.word == codesWord:
			d.Voice.Declined(notBegun, problem.New(problem.Refused, "the game has not begun, so there is no board yet"))
		case line.word == quitWord, wantsGoal && d.quits(line, start.Rules):
			d.Voice.End(notBegun, Ending{})
			return false, nil
		case !wantsGoal && strings.HasPrefix(line.word, "y"):
			return true, nil
		case !wantsGoal:
			wantsGoal = true
		case line.err != nil:
			d.Voice.Declined(notBegun, line.err)
		default:
			start.Secret, _, err = start.Rules.ParseSecret(line.Text)
			if err == nil {
				return true, nil
			}
			d.Voice.Declined(notBegun, problem.New(problem.Invalid, "%v", err))
		}
	}
}

// play runs a solo game or a daily to its end, or to the end of input.
func (d *Dialogue) play(play *arena.Play, err error) error {
	if err != nil {
		return err
	}
	defer play.Close()
	b := board{Dialogue: d}
	defer func() {
		switch view := play.View(); {
		case play.Err() != nil, len(view.Rows) == 0:
		case view.Outcome == game.Playing:
			d.offer("Your game is kept. To go on", "resume "+view.ID)
		default:
			d.offer("See your accuracy and luck", "review "+view.ID)
		}
	}()
	for b.show(play.View()); b.playing(); b.show(play.View()) {
		if len(b.shown.Rows) > 0 { // it is not stored before its first guess
			d.notePlace("resume " + b.shown.ID)
		}
		b.prompt()
		line, err := d.wait()
		switch {
		case err != nil:
			return err
		case play.Err() != nil:
			return play.Err()
		case line.endsInput():
			d.Voice.Suspended(b.shown)
			return nil
		case line.Kind != console.Woken:
			if err := b.decline(b.shown, b.handleGameLine(line, play)); err != nil {
				return err
			}
		}
	}
	return nil
}

// advise comments on the last row, where the game allows it and goes on.
func (d *Dialogue) advise(view views.Game, hint solver.Hint) *Advice {
	if !view.Assisted || view.Outcome != game.Playing {
		return nil
	}
	// Nobody asked for the count, so a busy solver must not hold up the game.
	ctx, cancel := context.WithTimeout(d.Session.Context(), 3*time.Second)
	defer cancel()
	var advice Advice
	if remaining, err := hints.Remaining(ctx, d.Session, view); err == nil {
		advice.Remaining = &remaining
	}
	last := len(view.Rows) - 1
	guess := view.Rows[last].Guess
	advice.Hinted = guess == hint.Guess
	if row, ruledOut := hints.Coach(view, guess); ruledOut && row < last {
		advice.RuledOutBy = row + 1
		advice.Reason = phrase.If(!advice.Hinted, phrase.WhyNot(view.Rules, view.Rows, guess))
	}
	return &advice
}

// playRun plays games with random secrets in a row. It stops early at the end
// of input, or when a game is given up before its first guess.
func (d *Dialogue) playRun() error {
	start := arena.Start{Rules: d.Request.Rules, Practice: d.Request.Practice, New: d.Request.New}
	var run arena.Run
	for ; run.Games < d.Request.Games; start.New = false {
		if turn := d.Session.PaceRun(); turn != nil {
			if err := d.Console.Pause(d.Session.Context(), turn); err != nil {
				return err
			}
		}
		d.Voice.NextGame(run.Games + 1)
		play, err := d.startGame(start)
		if err := d.play(play, err); err != nil {
			return err
		}
		view := play.View()
		if view.Outcome == game.Playing || len(view.Rows) == 0 {
			break
		}
		run.Add(view)
	}
	d.Voice.Summary(&run)
	return nil
}
