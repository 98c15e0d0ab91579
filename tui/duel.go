package tui

import (
	"cmp"
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"codebreaker/game"
	"codebreaker/internal/arena"
	"codebreaker/internal/frontends/command"
	"codebreaker/internal/rules/kinds"
	"codebreaker/internal/state/pairing"
	"codebreaker/internal/state/presence"
	"codebreaker/internal/state/rooms"
	"codebreaker/tui/internal/keys"
	"codebreaker/tui/internal/layout"
)

const duelRule = "You each get your own code. The fewest guesses win, then the shorter time."

// levelBlurbs says how each level of the computer plays.
var levelBlurbs = map[string]string{
	"easy":    "Slow, and forgets most of its clues.",
	"medium":  "Heeds its latest clue, and half of the rest.",
	"hard":    "Quick, and seldom misses a clue.",
	"perfect": "Plays the solver's own guesses, and fast.",
}

// duelWait is the screen of a wait for a duel. It has no clock, so it draws
// nothing until there is news.
type duelWait struct {
	*visit
	back  screen
	queue func() (*arena.Wait, error) // begins the wait
	wait  *arena.Wait
	list  list
	crowd *presence.Crowd
}

// openDuel leads to the duel, or to the wait for one. computerLevel is "" for a person.
func openDuel(v *visit, back screen, rules game.Rules, computerLevel string) (screen, error) {
	return awaitDuel(v, back, func() (*arena.Wait, error) { return v.session.Duel(rules, computerLevel) })
}

// openDuelWith is openDuel with one player, who is invited or has invited this one.
func openDuelWith(v *visit, back screen, rules game.Rules, name string) (screen, error) {
	return awaitDuel(v, back, func() (*arena.Wait, error) { return v.session.DuelWith(rules, name) })
}

func awaitDuel(v *visit, back screen, queue func() (*arena.Wait, error)) (screen, error) {
	s := &duelWait{visit: v, back: back, queue: queue}
	s.list.selected = slices.Index(kinds.ComputerLevels(), rooms.DefaultLevel)
	if err := s.reopen(); err != nil {
		return nil, err
	}
	if duel, err := s.duel(); duel != nil || err != nil {
		return duel, err
	}
	if v.currentRoom != nil {
		v.currentRoom.leave()
	}
	return s, nil
}

// duel returns the screen of the duel, or nil while the player still waits.
func (s *duelWait) duel() (screen, error) {
	seat, err := s.wait.Seat()
	if seat == nil {
		return nil, err
	}
	view := seat.View()
	for i, player := range view.Room.Players {
		if i != view.You {
			s.say("You play %s. The fewest guesses win, then the shorter time.", playerName(player))
		}
	}
	return enterRoom(s.visit, s.back)(seat, nil)
}

func (s *duelWait) Press(key tea.KeyPressMsg) (screen, error) {
	switch keys.Name(key) {
	case "esc":
		s.wait.Close()
		return s.back, nil
	case "q":
		return nil, errQuit
	}
	if next, err := s.list.press(s.visit, s, key); next != nil || err != nil {
		return next, err
	}
	return s.Update(changedMsg{})
}

func (s *duelWait) Update(msg tea.Msg) (screen, error) {
	if msg == (shownMsg{}) {
		s.followCrowd()
	}
	duel, err := s.duel()
	switch {
	case err != nil:
		s.showArenaError(err)
		return s.back, nil
	case duel != nil:
		return duel, nil
	}
	s.crowd = s.session.Live().Crowd
	s.list.replace(s.choices())
	return s, nil
}

func (s *duelWait) reopen() (err error) {
	s.wait, err = s.queue()
	return err
}

// choices lists what the player can do instead of waiting.
func (s *duelWait) choices() (choices []choice) {
	for _, level := range kinds.ComputerLevels() {
		key := " "
		if level == rooms.DefaultLevel {
			key = "c"
		}
		choices = append(choices, choice{key, "Play the computer", level, levelBlurbs[level],
			func() (screen, error) { return nil, s.wait.TakeComputer(level) }})
	}
	others := slices.DeleteFunc(s.session.Waiting(),
		func(o pairing.Offer) bool { return o.Room == "" && o.Rules == s.wait.Rules && s.wait.With == "" })
	if len(others) > 0 {
		c := offerChoice(s.visit, s.back, "w", others[0])
		join := c.open
		c.open = func() (screen, error) {
			next, err := join()
			if err == nil {
				s.wait.Close()
			}
			return next, err
		}
		choices = append(choices, c)
	}
	return choices
}

func (s *duelWait) View() []string {
	return s.draw(page{
		titles: rulesTitles(s.wait.Rules, "duel"),
		body:   s.body,
		status: s.list.about(s.visit),
		keys:   []keyHint{{"c", "computer"}, {"↑↓", "choose"}, {"enter", "play"}, backHint},
	})
}

func (s *duelWait) body(width, height int) []string {
	whoElse := "Nobody else is on right now."
	if others := s.crowd.Online - 1; others > 0 {
		whoElse = fmt.Sprintf("%s on, and the home screen shows that you are waiting.", plural(others, "other player"))
	}
	lead, words := "A friend can meet you here with:", command.DuelWords(s.wait.Rules, "")
	if with := s.wait.With; with != "" {
		whoElse = with + " sees your invitation on the home screen, and nobody else does."
		lead, words = "Or send them this:", "duel --with "+s.session.Identity().Name
	}
	lines := append([]string{s.look.Strong.On("Waiting for " + cmp.Or(s.wait.With, "an opponent") + "…")},
		wrapIn(s.look.Dim, whoElse, width)...)
	if s.isTall() {
		lines = slices.Concat(lines, []string{""}, layout.Wrap(duelRule, width),
			[]string{"", lead}, invitation(s.visit, words, width)[1:], []string{""})
	}
	lines = append(lines, s.heading("Or play now", width))
	return append(lines, s.list.window(s.visit, width, height-len(lines))...)
}

// offerChoice joins someone who is waiting for a game.
func offerChoice(v *visit, back screen, key string, offer pairing.Offer) choice {
	const longestName = 12
	label, rules := "Join "+layout.Clip(offer.Name, longestName), gameText(offer.Rules)
	if offer.Room != "" {
		return choice{key, label, "hosts an open race", offer.Name + " has opened a race: " + rules + ".",
			func() (screen, error) { return joinRoom(v, back, offer.Room, "") }}
	}
	if offer.Invites {
		return choice{key, label, "invites you to a duel", offer.Name + " is waiting for you: " + rules + ".",
			func() (screen, error) { return openDuelWith(v, back, offer.Rules, offer.Name) }}
	}
	return choice{key, label, "waits for a duel", offer.Name + " is waiting for a duel: " + rules + ".",
		func() (screen, error) { return openDuel(v, back, offer.Rules, "") }}
}

// waitingChoices offers the first of those who wait for a game. An invitation comes before the others.
func (s *home) waitingChoices() []choice {
	offers := s.session.Waiting()
	if len(offers) == 0 {
		return nil
	}
	c := offerChoice(s.visit, s, "w", offers[0])
	if len(offers) > 1 {
		c.about += fmt.Sprintf(" %d more under Play with others.", len(offers)-1)
	}
	return []choice{c}
}

// duelChoices lists the ways to find an opponent.
func duelChoices(v *visit, back screen) []choice {
	return []choice{
		{"d", "Duel", "whoever comes next",
			"Race one other player, each for your own code. There is nothing to pass on.",
			leadsTo(func() *form { return newDuelForm(v, back, "Duel", "") })},
		{"f", "Duel a friend", "by name", "They see your invitation on their home screen.",
			leadsTo(func() *form { return newInvitationForm(v, back) })},
		{"b", "Play the computer", "four levels", "A duel that starts at once. The computer sees only its own clues.",
			leadsTo(func() *form { return newDuelForm(v, back, "Play the computer", kinds.ComputerLevels()[0]) })},
	}
}

func newInvitationForm(v *visit, back screen) *form {
	f := newDuelForm(v, back, "Duel a friend", "")
	askName := &prompt{
		visit: v, back: f, title: f.title, question: "Their name",
		about:  "Their home screen shows it, after \"You are\". A pupil finds it under Account.",
		answer: func(name string) (screen, error) { return openDuelWith(v, back, *f.rules, name) },
	}
	f.action, f.submit = "invite", askName.open
	return f
}

// newDuelForm asks for the rules. If it is given a level of the computer, it asks for that too.
func newDuelForm(v *visit, back screen, title, computerLevel string) *form {
	rules, levels := v.session.Settings().Rules(defaultVariant), kinds.ComputerLevels()
	return &form{
		visit: v, back: back, title: title, action: "play", rules: &rules,
		fields: func() []field {
			if computerLevel == "" {
				return ruleFields(&rules)
			}
			level := pickField("Level", levelBlurbs[computerLevel], levels,
				slices.Index(levels, computerLevel), func(n int) { computerLevel = levels[n] })
			return append([]field{level}, ruleFields(&rules)...)
		},
		submit: func() (screen, error) { return openDuel(v, back, rules, computerLevel) },
	}
}

// mayDuelAgain can be true while the opponent is still playing. The result can be found in Rooms later.
func (s *room) mayDuelAgain() bool { return s.view.Room.Paired && s.view.Entrant && !s.playing() }

// followRematch has the screen woken when the opponent of a finished duel asks for a rematch.
func (s *room) followRematch() {
	if !s.mayDuelAgain() {
		return
	}
	if s.opponent == "" {
		s.opponent = s.seat.Opponent()
	}
	s.followCrowd()
}

// rematchAsked reports whether the opponent of this duel is waiting for another.
func (s *room) rematchAsked() bool {
	invites := func(o pairing.Offer) bool { return o.Invites && o.Name == s.opponent }
	return s.opponent != "" && slices.ContainsFunc(s.session.Waiting(), invites)
}

// duelRematch plays the same person or the same computer again.
func (s *room) duelRematch() (screen, error) {
	if s.opponent == "" {
		return s.duelAgain(s.view.Room.ComputerLevel)
	}
	return openDuelWith(s.visit, s.back, s.view.Room.Rules, s.opponent)
}

// harderLevel is the level above this duel's computer, or "".
func (s *room) harderLevel() string {
	levels := kinds.ComputerLevels()
	if at := slices.Index(levels, s.view.Room.ComputerLevel); s.mayDuelAgain() && at >= 0 && at+1 < len(levels) {
		return levels[at+1]
	}
	return ""
}

func (s *room) duelAgain(computerLevel string) (screen, error) {
	return openDuel(s.visit, s.back, s.view.Room.Rules, computerLevel)
}
