package dialogue

import (
	"codebreaker/game"
	"codebreaker/internal/arena"
)

// RunVoice reports on the games that --games asks for.
type RunVoice interface {
	// NextGame comes before each game's Start. They count from 1.
	NextGame(number int)
	// Summary comes last, also when the player stops early.
	Summary(run *arena.Run)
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
