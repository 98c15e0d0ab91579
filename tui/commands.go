package tui

import (
	"fmt"

	tea "charm.land/bubbletea/v2"

	"codebreaker/internal/arena"
	"codebreaker/internal/command"
)

// opener makes the first screen of a command, with home behind it.
type opener func(v *visit, back *home, r *command.Request) (tea.Model, error)

// openers has an entry for each command with a screen, except the games' own.
var openers = map[command.Name]opener{
	command.Home: func(_ *visit, home *home, r *command.Request) (tea.Model, error) {
		home.given = startOf(r)
		return home, nil
	},
	command.Resume: func(v *visit, back *home, _ *command.Request) (tea.Model, error) {
		return resumeGame(v, back)
	},
	command.Daily: func(v *visit, back *home, r *command.Request) (tea.Model, error) {
		return openDaily(v, back, r.Rules.Variant)
	},
	command.Top: func(v *visit, back *home, r *command.Request) (tea.Model, error) {
		return &leaderboard{visit: v, back: back, rules: r.Rules, daily: r.Daily, bots: r.Bots, limit: r.Limit}, nil
	},
	command.Review: func(v *visit, back *home, r *command.Request) (tea.Model, error) {
		found, err := v.session.Review(v.ctx, r.Game)
		return &review{visit: v, back: back, title: "Review", found: &found}, err
	},
	command.Race: func(v *visit, back *home, r *command.Request) (tea.Model, error) {
		return openRace(v, back, arena.RaceOptions{Rules: r.Rules, Rounds: r.Rounds, RoundTime: r.Time, NoPlay: r.NoPlay, Name: r.RoomName})
	},
	command.Join: func(v *visit, back *home, r *command.Request) (tea.Model, error) {
		return joinRoom(v, back, r.Room, r.RoomName)
	},
	command.Watch: func(v *visit, back *home, r *command.Request) (tea.Model, error) {
		return watchRoom(v, back, r.Room)
	},
}

func openRequest(v *visit, r *command.Request) (tea.Model, error) {
	open := openers[r.Name]
	if r.Name.IsGame() {
		open = openGame
	} else if open == nil {
		return nil, fmt.Errorf("the command %s has no screen", r.Name)
	}
	return open(v, &home{visit: v}, r)
}

func openGame(v *visit, back *home, r *command.Request) (tea.Model, error) {
	start := startOf(r)
	start.FromFile = r.Rules.Variant.Traits().SecretFile && !r.Random
	if variants[r.Rules.Variant].asksFirst && !r.Random && r.Secret == "" {
		return &opening{visit: v, back: back, start: start}, nil
	}
	return startGame(v, back, start)
}

func startOf(r *command.Request) arena.Start {
	return arena.Start{Rules: r.Rules, Secret: r.Secret, Practice: r.Practice, New: r.New}
}
