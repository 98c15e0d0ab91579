package game

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Feedback is the reply to a guess. A variant sets the fields that its
// [Rules.Clues] read, and leaves the others zero.
type Feedback struct {
	Black int // the right symbol in the right place
	White int // the right symbol in another place
	SVD   int // the secret's digit sum less the guess's
	HD    int // places that differ
}

// Clue is one of the numbers in a variant's feedback.
type Clue struct {
	Name     string // in JSON: "black"
	Label    string // in line mode: "bp"
	Meaning  string // "wrong places"
	Min, Max int

	field  func(*Feedback) *int
	spoken string // a format for its value in a sentence
}

// Of returns the clue's value in a feedback.
func (c Clue) Of(f Feedback) int { return *c.field(&f) }

// Spoken puts a value of the clue into words: "2 black", "HD 3".
func (c Clue) Spoken(value string) string { return fmt.Sprintf(c.spoken, value) }

// Clues lists the numbers in a feedback, in the order in which they are written.
func (r Rules) Clues() []Clue { return r.Variant.definition().clues(r) }

// Matches says how many places a feedback shows to be right, and how many more
// to hold a symbol that belongs elsewhere.
func (r Rules) Matches(f Feedback) (placed, misplaced int) {
	return r.Variant.definition().matches(r, f)
}

// FormatFeedback writes a feedback with its labels: "bp=1, wp=2".
func (r Rules) FormatFeedback(f Feedback) string {
	return r.joinClues(", ", func(c Clue) string { return c.Label + "=" + strconv.Itoa(c.Of(f)) })
}

// Legend says what the labels of [Rules.FormatFeedback] mean.
func (v Variant) Legend() string {
	return Default(v).joinClues(" ", func(c Clue) string { return c.Label + ": " + c.Meaning + "." })
}

func (r Rules) joinClues(separator string, write func(Clue) string) string {
	var parts []string
	for _, clue := range r.Clues() {
		parts = append(parts, write(clue))
	}
	return strings.Join(parts, separator)
}

// ErrFeedbackForm is the error for text that is not one number for each clue.
var ErrFeedbackForm = errors.New("a reply is one number for each clue")

var (
	clueValue    = regexp.MustCompile(`([-+]?\d+) ?([a-z]?)`)
	feedbackForm = regexp.MustCompile(`^(?:` + clueValue.String() + `[\s,/]*)+$`)
)

// ParseFeedback reads a reply as people type it and as boards write it: "1,2",
// "1 2", "12", "1b 2w", "2w 1b" or "+9/3". It checks ranges, and not whether
// any code could earn the reply.
func (r Rules) ParseFeedback(text string) (Feedback, error) {
	clues := r.Clues()
	text = strings.ToLower(normalize(text))
	if len(text) == len(clues) && !slices.ContainsFunc(clues, func(c Clue) bool { return c.Min < 0 || c.Max > 9 }) {
		text = strings.Join(strings.Split(text, ""), " ")
	}
	values := clueValue.FindAllStringSubmatch(text, len(clues)+1)
	if len(values) != len(clues) || !feedbackForm.MatchString(text) {
		return Feedback{}, ErrFeedbackForm
	}
	var f Feedback
	given := make([]bool, len(clues))
	for at, value := range values {
		if initial := value[2]; initial != "" {
			at = slices.IndexFunc(clues, func(c Clue) bool { return strings.HasPrefix(c.Name, initial) })
		}
		if at < 0 || given[at] {
			return Feedback{}, ErrFeedbackForm
		}
		given[at] = true
		*clues[at].field(&f), _ = strconv.Atoi(value[1]) // an overflow gives the largest int
	}
	if err := r.checkFeedback(f); err != nil {
		return Feedback{}, err
	}
	return f, nil
}

func (r Rules) checkFeedback(f Feedback) error {
	if check := r.Variant.definition().checkFeedback; check != nil {
		return check(r, f)
	}
	if !slices.ContainsFunc(r.Clues(), func(c Clue) bool { return c.Of(f) < c.Min || c.Of(f) > c.Max }) {
		return nil
	}
	ranges := r.joinClues(", and ", func(c Clue) string {
		return fmt.Sprintf("%s from %d to %d", c.Label, c.Min, c.Max)
	})
	return errors.New(strings.Replace(ranges, " from", " must be from", 1))
}
