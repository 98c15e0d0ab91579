package line

import (
	"codebreaker/game"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/state/views"
)

// script is one variant's own lines. Programs read them, so they never change.
type script struct {
	prompt  func(v *voice, view views.Game)
	reply   func(v *voice, view views.Game, turn int)
	invalid func(v *voice, reason string)
	end     func(v *voice, view views.Game)

	sums     func(row game.Row) (guess, secret int) // if set, /board adds them
	opening  string                                 // if set, asks whether the secret is to be random
	quitWord string                                 // if set, any word that starts with it acts as /quit
}

var scripts = map[game.Variant]script{
	game.Mastermind: {
		prompt: plainPrompt, reply: plainReply, invalid: plainInvalid, end: plainEnd,
		opening: "Would you like to play a random game? (y/n)", quitWord: "q",
	},
	game.Mild: {prompt: mildPrompt, reply: mildReply, invalid: mildInvalid, end: mildEnd, sums: digitSums},
}

// QuitWord is a variant's short form of /quit, or "". It holds in JSON too.
func QuitWord(variant game.Variant) string { return scripts[variant].quitWord }

func plainPrompt(v *voice, view views.Game) {
	v.Say("Guess %d of %d:", len(view.Rows)+1, view.Rules.Limit)
}

func plainReply(v *voice, view views.Game, turn int) {
	v.Say("%s", view.Rules.FormatFeedback(view.Rows[turn].Feedback))
}

func plainInvalid(v *voice, reason string) { v.Say("Invalid input: %s", reason) }

func plainEnd(v *voice, view views.Game) {
	goal := " The goal was " + view.Rules.FormatCode(view.Secret) + "."
	v.Say("%s%s", phrase.Outcome(view), phrase.If(view.Outcome != game.Won && view.Secret != "", goal))
}

func mildPrompt(v *voice, view views.Game) {
	v.Say(">> Guess the %d-digit secret code (%d):", view.Rules.Length, view.GuessesLeft)
}

// mildReply is silent after the last guess, where the end is the reply.
func mildReply(v *voice, view views.Game, turn int) {
	if feedback := view.Rows[turn].Feedback; feedback.HD > 0 && turn+1 < view.Rules.Limit {
		v.Say("\n>> Wrong! %s", view.Rules.FormatFeedback(feedback))
	}
}

func mildInvalid(v *voice, reason string) {
	v.Say("\n>> Yikes! Invalid input")
	v.Aside("%s", phrase.Sentence(reason))
}

func mildEnd(v *voice, view views.Game) {
	if view.Outcome == game.Won {
		v.Say("\n>> Correct - You won!")
	} else {
		v.Say("\n>> Wrong - Game over!")
		if view.Secret != "" {
			v.Say(">> The secret code was: %s", view.Secret)
		}
	}
	v.Aside("%s", phrase.Outcome(view))
}

func digitSums(row game.Row) (guess, secret int) {
	for _, digit := range row.Guess {
		guess += int(digit - '0')
	}
	return guess, guess + row.Feedback.SVD
}
