package lesson

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"codebreaker/game"
	"codebreaker/internal/testing/gametest"
	"codebreaker/internal/tools/problem"
)

// position is what a player can know from what an exercise shows. It uses nothing but the rules of the game.
type position struct {
	Exercise
	possible []game.Code
}

func positionOf(e Exercise, all []game.Code) position {
	switch {
	case e.Code != "":
		return position{e, []game.Code{e.Code}}
	case e.Left != nil:
		return position{e, e.Left}
	case e.Rows == nil:
		return position{e, e.Choices}
	}
	return position{e, slices.DeleteFunc(slices.Clone(all), func(code game.Code) bool {
		return slices.ContainsFunc(e.Rows, func(r game.Row) bool { return e.Rules.Score(code, r.Guess) != r.Feedback })
	})}
}

// worst is the most codes that a guess can leave.
func (p position) worst(guess game.Code) (most int) {
	counts := map[game.Feedback]int{}
	for _, code := range p.possible {
		counts[p.Rules.Score(code, guess)]++
		most = max(most, counts[p.Rules.Score(code, guess)])
	}
	return most
}

var firstNumber = regexp.MustCompile(`\d+`)

// isRight reads the question as a player would, and works out whether an answer is right.
func (p position) isRight(t *testing.T, answer string) bool {
	asks := func(words string) bool { return strings.Contains(p.Question, words) }
	named, _ := strconv.Atoi(firstNumber.FindString(p.Question))
	given := game.Code(answer)
	var value func(code game.Code) int
	switch {
	case asks("could be the"), asks("Only one code fits"):
		return slices.Contains(p.possible, given) && (!asks("Only one") || len(p.possible) == 1)
	case asks("different reply from each"):
		return p.worst(given) == 1
	case asks("already tell its reply"):
		return p.worst(given) == len(p.possible)
	case asks("tell you the most"):
		return named == len(p.possible) &&
			!slices.ContainsFunc(p.Choices, func(c game.Code) bool { return p.worst(c) < p.worst(given) })
	case asks("add up to the same"):
		return p.Rules.Score(p.possible[0], given).SVD == 0
	case asks("black pins"):
		value = func(code game.Code) int { return p.Rules.Score(code, p.Guess).Black }
	case asks("white pins"):
		value = func(code game.Code) int { return p.Rules.Score(code, p.Guess).White }
	case asks("What HD"):
		value = func(code game.Code) int { return p.Rules.Score(code, p.Guess).HD }
	case asks("pegs of color"):
		value = func(code game.Code) int { return strings.Count(string(code), strconv.Itoa(named)) }
	case asks("digits add up to?"):
		value = func(code game.Code) int { return p.Rules.Score(code, "0000").SVD }
	case asks("are in the right place"):
		if p.Rows != nil {
			t.Fatalf("the row beside %q shows its answer", p.Question)
		}
		return answer == strconv.Itoa(p.Rules.Length-named)
	case asks("is wrong. Which digit"):
		p.possible = slices.DeleteFunc(slices.Clone(p.possible),
			func(code game.Code) bool { return code[named-1] == p.Rows[0].Guess[named-1] })
		fallthrough
	case asks("is in place"):
		value = func(code game.Code) int { return int(code[named-1] - '0') }
	default:
		t.Fatalf("no check for %q", p.Question)
	}
	return len(p.possible) > 0 &&
		!slices.ContainsFunc(p.possible, func(code game.Code) bool { return strconv.Itoa(value(code)) != answer })
}

func TestEveryExerciseHasTheAnswerThatItClaims(t *testing.T) {
	all := map[game.Rules][]game.Code{}
	for _, variant := range game.Variants() {
		for _, l := range All(variant)[1:] {
			for seed := range uint64(25) {
				source := rand.NewPCG(seed, uint64(l.Number))
				for a := Begin(l, source); !a.Done(); a.Next() {
					e := a.Exercise
					if all[e.Rules] == nil {
						all[e.Rules] = gametest.AllCodes(e.Rules)
					}
					checkExercise(t, positionOf(e, all[e.Rules]), source, seed == 0)
					if err := a.Answer(e.answer); err != nil || a.Reply.Result != Right {
						t.Fatalf("%s %d, seed %d: its own answer got %+v, %v", variant, l.Number, seed, a.Reply, err)
					}
				}
			}
		}
	}
}

// checkExercise compares the judge with isRight. With -v, show prints the exercise for reading.
func checkExercise(t *testing.T, p position, source rand.Source, show bool) {
	answers := []string{p.answer}
	for n := range 10 {
		switch p.Form {
		case Number:
			answers = append(answers, strconv.Itoa(n))
		case Choice:
			answers = append(answers, string(p.Choices[n%len(p.Choices)]))
		default:
			answers = append(answers, string(p.Rules.Random(source)), string(p.possible[n%len(p.possible)]))
		}
	}
	reasons := map[bool]string{}
	for _, answer := range answers {
		right, reason := p.judge(answer)
		if right != p.isRight(t, answer) || !right && !strings.Contains(reason, answer) || strings.Contains(reason, "%!") {
			t.Fatalf("%+v\nanswer %s: judged %t: %s", p.Exercise, answer, right, reason)
		}
		reasons[right] = reason
	}
	if len(reasons) != 2 || p.hint == "" || !allDifferent(p.Choices...) {
		t.Fatalf("%+v needs a right answer, a wrong one, a hint and no choice twice", p.Exercise)
	}
	if show {
		t.Log(p.Code, p.Guess, p.Rows, p.Left, p.Question, p.Choices, "\nwrong:", reasons[false], "\nright:", reasons[true])
	}
}

func TestHintsWinTheGuidedGame(t *testing.T) {
	suggested := regexp.MustCompile(`\d{2,}`)
	for _, variant := range game.Variants() {
		for seed := range uint64(50) {
			a := Begin(All(variant)[0], rand.NewPCG(seed, 0))
			for !a.Done() {
				if err := a.Answer(suggested.FindString(a.Hint())); err != nil {
					t.Fatal(err)
				}
				if !strings.Contains(a.Reply.Reason, a.Reply.Answer) {
					t.Fatalf("%+v does not name the guess", a.Reply)
				}
				if a.Reply.Result == Missed {
					if len(a.Exercise.Rows) > 1 {
						t.Fatalf("%s, seed %d: the hints lost: %v", variant, seed, a.Exercise.Rows)
					}
					a.Next()
				}
			}
		}
	}
}

func TestAMissShowsTheAnswerAndEarnsAnotherExercise(t *testing.T) {
	l, _ := On(game.Mastermind, CheckRows)
	a := Begin(l, rand.NewPCG(1, 1))
	first := a.Exercise
	wrong := Letter(slices.IndexFunc(first.Choices, func(c game.Code) bool { return string(c) != first.answer }))
	if err := a.Answer("z"); problem.CodeOf(err) != problem.Invalid {
		t.Fatalf("z: %v", err)
	}
	for _, want := range []Result{Wrong, Missed} {
		if err := a.Answer(" " + strings.ToUpper(wrong) + ") "); err != nil || a.Reply.Result != want {
			t.Fatalf("got %+v, %v, want %s", a.Reply, err, want)
		}
	}
	if !strings.Contains(a.Reply.Reason, "A right answer is "+first.answer) {
		t.Errorf("the answer is not in %q", a.Reply.Reason)
	}
	if a.Next(); a.Turn != 1 || fmt.Sprint(a.Exercise.Rows) == fmt.Sprint(first.Rows) {
		t.Errorf("got turn %d with %v", a.Turn, a.Exercise.Rows)
	}
}

func TestEveryGameHasTheSharedTopics(t *testing.T) {
	for _, variant := range game.Variants() {
		for _, topic := range []Topic{FirstGame, CheckRows, SomethingNew, TellApart} {
			if _, found := On(variant, topic); !found {
				t.Errorf("%s has no lesson on %s in courses", variant, topic)
			}
		}
	}
}
