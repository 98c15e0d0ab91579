package typed

import (
	"testing"
	"time"
)

func TestParseDuration(t *testing.T) {
	for text, want := range map[string]time.Duration{
		"90s": 90 * time.Second, "1h30m": 90 * time.Minute, "7d": 7 * day, "２Ｗ": 14 * day, "1.5d": 36 * time.Hour,
		" 1 week 2 days ": 9 * day, "10 mins": 10 * time.Minute,
		"": 0, "7": 0, "d": 0, "-1d": 0, "0s": 0, "5ms": 0, "1 month": 0, "1y": 0, "1,5d": 0, "7d!": 0, "99999999999999999999w": 0,
	} {
		if got, err := ParseDuration(text); got != want || (err != nil) != (want == 0) {
			t.Errorf("%q: got %v, %v, want %v", text, got, err, want)
		}
	}
}
