package dialogue

import (
	"codebreaker/internal/arena"
	"codebreaker/internal/frontends/phrase"
)

// typedByPerson reports whether a question would get an answer. Without a terminal
// a program may be writing the lines, except in the menu, which is there for people.
func (d *Dialogue) typedByPerson() bool {
	mode := d.Console.Mode()
	return mode.Person && (mode.Terminal || d.Request.InMenu && !d.Console.Scripted())
}

// giveUp calls quit. If giving up has a cost, a person is told the cost first and must ask again.
func (d *Dialogue) giveUp(cost string, warned bool, quit func() error) error {
	if cost == "" || warned || !d.typedByPerson() {
		return quit()
	}
	d.Console.Aside("Give up? %s Type %s again to give up, or play on.", cost, quitWord)
	return nil
}

// noteGiveUpCost says once, in advance, what giving up costs, for input that cannot be asked.
func (d *Dialogue) noteGiveUpCost(cost string) {
	mode := d.Console.Mode()
	if cost != "" && mode.Person && !mode.Terminal && !d.Request.InMenu && !d.costNoted {
		d.costNoted = true
		d.Console.Aside("%s gives up. %s", quitWord, cost)
	}
}

// startGame is Session.Start, but asks a person before --new gives a game up.
func (d *Dialogue) startGame(start arena.Start) (*arena.Play, error) {
	if !start.New || !d.typedByPerson() {
		return d.Session.Start(start)
	}
	start.New = false
	play, err := d.Session.Start(start)
	if err != nil || !d.agreesToGiveUp("unfinished game", phrase.GiveUpCost(play.View())) {
		return play, err
	}
	play.Close()
	start.New = true
	return d.Session.Start(start)
}

func (d *Dialogue) agreesToGiveUp(what, cost string) bool {
	if cost == "" {
		return false
	}
	d.Console.Aside("Give up your %s? %s Type y to give up, or Enter to go on with it.", what, cost)
	line, err := d.nextLine() // a failure shows again at the game's first line
	return err == nil && (line.word == "y" || line.word == "yes")
}
