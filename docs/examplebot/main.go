// Examplebot plays Codebreaker through its JSON protocol, by always guessing a
// code that fits the feedback so far. Its arguments are the command to run:
//
//	go run ./docs/examplebot ssh -p 2222 127.0.0.1 mastermind --json --games 50
//	go run ./docs/examplebot ssh -p 2222 127.0.0.1 join ROOM --json
//
// It needs only the standard library, so it can be copied and changed.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// reply is both games' feedback. The other game's fields stay zero.
type reply struct{ Black, White, SVD, HD int }

type rules struct {
	Length  int
	Symbols string
	Repeats bool
}

// event has the fields that this bot reads, of any event.
type event struct {
	Event, Variant, Guess, Outcome, Code string
	reply
	Rules       rules
	History     []event
	Clues       []event // a puzzle's
	GuessesLeft int     `json:"guesses_left"`

	Guesses, Games, Wins      int
	Average, Adjusted, Margin float64
}

func main() {
	if len(os.Args) < 2 {
		log.Fatal("usage: examplebot ssh -p 2222 HOST mastermind --json --games 50")
	}
	if err := play(exec.Command(os.Args[1], os.Args[2:]...), os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func play(ssh *exec.Cmd, report io.Writer) error {
	ssh.Stderr = os.Stderr
	guesses, inErr := ssh.StdinPipe()
	output, outErr := ssh.StdoutPipe()
	if err := errors.Join(inErr, outErr, ssh.Start()); err != nil {
		return err
	}

	var game event // the start event, with the feedback since added to its history
	for events := json.NewDecoder(output); events.More(); {
		var e event
		if err := events.Decode(&e); err != nil {
			return err
		}
		switch e.Event {
		case "start":
			game = e
			game.History = slices.Concat(e.Clues, e.History)
		case "feedback":
			game.History, game.GuessesLeft = append(game.History, e), e.GuessesLeft
		case "end":
			fmt.Fprintln(report, e.Outcome, "after", e.Guesses, "guesses")
			continue
		case "summary":
			fmt.Fprintf(report, "%d of %d won, average %.2f, skill %.2f +/- %.2f\n", e.Wins, e.Games, e.Average,
				e.Adjusted, e.Margin)
			continue
		case "error":
			if e.Code != "rate_limited" {
				guesses.Close() // the game is kept, and the next run goes on with it
				continue
			}
			time.Sleep(2 * time.Second) // and send the guess again
		default:
			continue // rivals, standings, notices, and whatever is added later
		}
		if game.GuessesLeft > 0 && !game.won() {
			fmt.Fprintln(guesses, search(game, ""))
		}
	}
	return ssh.Wait()
}

func (game event) won() bool {
	return slices.ContainsFunc(game.History, func(row event) bool {
		return row.reply == score(game.Variant, row.Guess, row.Guess)
	})
}

// search is the strategy. It returns the first code that begins with prefix and
// fits the history.
func search(game event, prefix string) string {
	if len(prefix) == game.Rules.Length {
		for _, row := range game.History {
			if score(game.Variant, prefix, row.Guess) != row.reply {
				return ""
			}
		}
		return prefix
	}
	for symbol := range strings.SplitSeq(game.Rules.Symbols, "") {
		if game.Rules.Repeats || !strings.Contains(prefix, symbol) {
			if code := search(game, prefix+symbol); code != "" {
				return code
			}
		}
	}
	return ""
}

func score(variant, secret, guess string) reply {
	var same, shared, sum int
	for i := range len(secret) {
		if secret[i] == guess[i] {
			same++
		}
		if symbol := guess[i : i+1]; strings.Count(guess[:i], symbol) < strings.Count(secret, symbol) {
			shared++
		}
		sum += int(secret[i]) - int(guess[i])
	}
	if variant == "mild" {
		return reply{SVD: sum, HD: len(secret) - same}
	}
	return reply{Black: same, White: shared - same}
}
