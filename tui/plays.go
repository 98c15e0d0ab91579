package tui

import (
	"errors"
	"slices"

	"codebreaker/internal/arena"
	"codebreaker/internal/features/hints"
	"codebreaker/internal/features/puzzles"
	"codebreaker/internal/frontends/command"
)

// This file lists the ways to play. A new one adds its first screen and its place on the home screen here.

var errNoScreen = errors.New("openRequest has no screen for this command")

// openRequest returns the first screen. Behind every other one is home.
func openRequest(v *visit, r *command.Request) (screen, error) {
	home := &home{visit: v}
	start := arena.Start{Rules: r.Rules, Secret: r.Secret, Practice: r.Practice, New: r.New}
	switch r.Name {
	case command.Home:
		home.given = start
		return home, nil
	case command.Resume:
		if r.FromRow > 0 {
			return playOn(v, home, r.Game, r.FromRow)
		}
		return resumeGame(v, home, r.Game)
	case command.Daily:
		if !r.Day.IsZero() {
			return openPastDaily(v, home, r.Rules.Variant, r.Day)
		}
		return openDaily(v, home, r.Rules.Variant)
	case command.Learn:
		return openLearn(v, home, r)
	case command.Puzzle:
		return openPuzzle(v, home, puzzles.Start{Rules: r.Rules, Level: r.Level, New: r.New})
	case command.Sprint:
		return openSprint(v, home, r.Rules.Variant)
	case command.Top:
		if r.TopOf == command.Sprint {
			return openSprintTop(v, home, r.Rules.Variant, r.Bots, r.Limit)
		}
		return &leaderboardScreen{
			visit: v, back: home, rules: r.Rules, daily: r.Daily, bots: r.Bots, limit: r.Limit,
		}, nil
	case command.Review:
		found, err := hints.ReviewGame(v.ctx, v.session, r.Game)
		return (&review{visit: v, back: home, title: "Review"}).show(found), err
	case command.Race:
		return openRace(v, home, r.RaceOptions())
	case command.Duel:
		if r.Player != "" {
			return openDuelWith(v, home, r.Rules, r.Player)
		}
		return openDuel(v, home, r.Rules, r.ComputerLevel)
	case command.Class:
		if r.Returning { // as a command, it prints a report
			return newClass(v, home, r.Class), nil
		}
	case command.Rooms:
		return newRoomList(v, home, r.Limit), nil
	case command.Join:
		if r.SeatCode != "" {
			return enterRoom(v, home)(v.session.JoinReleased(r.Room, r.SeatCode))
		}
		return joinRoom(v, home, r.Room, r.RoomName)
	case command.Watch:
		return watchRoom(v, home, r.Room)
	}
	if !r.Name.IsGame() {
		return nil, errNoScreen
	}
	start.FromFile = r.Rules.Variant.Traits().SecretFile && !r.Random
	if variants[r.Rules.Variant].asksFirst && !r.Random && r.Secret == "" {
		return &opening{visit: v, back: home, start: start}, nil
	}
	return startGame(v, home, start)
}

// nextChoices lists what the player may do next, the most pressing first.
// It is called at every change, as mainChoices is, so neither may read the store.
func (s *home) nextChoices() []choice {
	return slices.Concat(s.agendaChoices(), s.runningRoomChoices(), s.waitingChoices(), s.firstGameChoices(),
		s.unfinishedChoices(), s.nextDailyChoices(), s.nextLessonChoices())
}

// mainChoices lists what is always there. They stay few: a new way to play goes in the menu of one of them.
func (s *home) mainChoices() []choice {
	return append(s.quickGames(),
		s.practiceChoice(), s.lessonsChoice(), s.puzzlesChoice(), s.othersChoice(), s.moreChoice())
}
