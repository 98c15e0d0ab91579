package store

import (
	"database/sql/driver"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"codebreaker/game"
	"codebreaker/internal/rules/skill"
)

// toColumns swaps, in place, the values and pointers whose stored form is not
// their Go form.
func toColumns(values []any) []any {
	for i, value := range values {
		switch v := value.(type) {
		case time.Time:
			values[i] = timeColumn(v)
		case *time.Time:
			values[i] = (*timeColumn)(v)
		case *time.Duration:
			values[i] = (*durationColumn)(v)
		case game.Rules:
			values[i] = rulesColumn(v)
		case *game.Rules:
			values[i] = (*rulesColumn)(v)
		case *skill.Thousandths:
			values[i] = (*guessesColumn)(v)
		case *[]skill.Thousandths:
			values[i] = (*numbersColumn[skill.Thousandths])(v)
		case *[]int:
			values[i] = (*numbersColumn[int])(v)
		case *[]string:
			values[i] = (*wordsColumn)(v)
		case *Settings:
			values[i] = (*settingsColumn)(v)
		}
	}
	return values
}

// column unwraps what a driver hands to Scan.
func column[T any](source any) (T, error) {
	value, ok := source.(T)
	if !ok {
		return value, fmt.Errorf("a column holds %T where %T belongs", source, value)
	}
	return value, nil
}

// timeColumn is microseconds since 1970, or 0 for the zero time.
type timeColumn time.Time

func (c timeColumn) Value() (driver.Value, error) {
	if time.Time(c).IsZero() {
		return int64(0), nil
	}
	return time.Time(c).UnixMicro(), nil
}

func (c *timeColumn) Scan(source any) error {
	micros, err := column[int64](source)
	*c = timeColumn{}
	if micros != 0 {
		*c = timeColumn(time.UnixMicro(micros).UTC())
	}
	return err
}

func (c timeColumn) MarshalJSON() ([]byte, error) {
	if time.Time(c).IsZero() {
		return []byte("null"), nil
	}
	return time.Time(c).MarshalJSON()
}

func (c *timeColumn) UnmarshalText(text []byte) error {
	t, err := time.Parse(time.RFC3339, strings.Replace(string(text), " ", "T", 1))
	if err != nil || t.UnixMicro() <= 0 || t.UTC().Year() > 9999 || t.Nanosecond()%1000 != 0 {
		return fmt.Errorf("%.40q is not a time after 1970 like 2030-01-31T23:59:59.123456Z", text)
	}
	*c = timeColumn(t.UTC())
	return nil
}

// durationColumn is microseconds.
type durationColumn time.Duration

func (c durationColumn) Value() (driver.Value, error) { return time.Duration(c).Microseconds(), nil }

func (c *durationColumn) Scan(source any) error {
	micros, err := column[int64](source)
	*c = durationColumn(time.Duration(micros) * time.Microsecond)
	return err
}

func (c durationColumn) MarshalText() ([]byte, error) { return []byte(time.Duration(c).String()), nil }

func (c *durationColumn) UnmarshalText(text []byte) error {
	d, err := time.ParseDuration(string(text))
	if err != nil || d%time.Microsecond != 0 {
		return fmt.Errorf("%.40q is not a duration like 2m30s", text)
	}
	*c = durationColumn(d)
	return nil
}

// rulesColumn is variant/length/symbols/repeats/limit, as in
// mastermind/4/6/repeats/10 or mastermind/4/8/no-repeats/12.
type rulesColumn game.Rules

func (c rulesColumn) String() string {
	repeats := "repeats"
	if c.NoRepeats {
		repeats = "no-repeats"
	}
	return fmt.Sprintf("%s/%d/%d/%s/%d", c.Variant, c.Length, c.Symbols, repeats, c.Limit)
}

func (c rulesColumn) Value() (driver.Value, error) { return c.String(), nil }
func (c rulesColumn) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

func (c *rulesColumn) UnmarshalText(text []byte) error { return c.Scan(string(text)) }

// parsedRules holds each valid set of rules that has been read, by its text. They are few, and many rows have each.
var parsedRules sync.Map

func (c *rulesColumn) Scan(source any) error {
	text, err := column[string](source)
	if err != nil {
		return err
	}
	if known, found := parsedRules.Load(source); found {
		*c = known.(rulesColumn)
		return nil
	}
	var parts [5]string
	copy(parts[:], strings.Split(text, "/"))
	*c = rulesColumn{Variant: game.Variant(parts[0]), NoRepeats: parts[3] == "no-repeats"}
	// Whatever fails to parse also fails to print back the same.
	c.Length, _ = strconv.Atoi(parts[1])
	c.Symbols, _ = strconv.Atoi(parts[2])
	c.Limit, _ = strconv.Atoi(parts[4])
	if c.String() != text || !slices.Contains(game.Variants(), c.Variant) {
		return fmt.Errorf("rules %.40q are not like mastermind/4/6/repeats/10", text)
	}
	if err = game.Rules(*c).Validate(); err == nil {
		parsedRules.Store(source, *c)
	}
	return err
}

// numbersColumn is numbers with a space between them.
type numbersColumn[T ~int] []T

func (c numbersColumn[T]) Value() (driver.Value, error) {
	text := make([]byte, 0, 5*len(c))
	for _, number := range c {
		text = append(strconv.AppendInt(text, int64(number), 10), ' ')
	}
	return strings.TrimSpace(string(text)), nil
}

func (c *numbersColumn[T]) Scan(source any) error {
	text, err := column[string](source)
	if *c = (numbersColumn[T]{}); err != nil || text == "" { // never nil, which an export would write as null
		return err
	}
	// Start-up reads up to 70 numbers for each player, and strconv would take a fifth of its time.
	numbers, at, sign := make([]T, strings.Count(text, " ")+1), 0, T(1)
	for _, char := range []byte(text) {
		switch {
		case '0' <= char && char <= '9':
			numbers[at] = 10*numbers[at] + sign*T(char-'0')
		case char == ' ':
			at, sign = at+1, 1
		case char == '-':
			sign = -1
		default:
			return fmt.Errorf("%.40q is not a list of numbers", text)
		}
	}
	*c = numbers
	return nil
}

// wordsColumn is words with a space between them.
type wordsColumn []string

func (c wordsColumn) Value() (driver.Value, error) { return strings.Join(c, " "), nil }

func (c *wordsColumn) Scan(source any) error {
	text, err := column[string](source)
	*c = strings.Fields(text)
	return err
}
