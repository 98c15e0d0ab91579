package typed

import (
	"strings"
	"testing"
	"time"
)

func TestWhen(t *testing.T) {
	now := time.Date(2030, 3, 14, 12, 0, 0, 0, time.UTC)
	for _, c := range []struct{ zone, text, want string }{
		{"Europe/Paris", "36h", "2030-03-16T00:00:00Z"},
		{"Europe/Paris", "2030-03-30", "2030-03-30T23:00:00Z"},
		{"Europe/Paris", "2030-03-31", "2030-03-31T22:00:00Z"},
		{"Europe/Paris", "2030-03-31 01:59", "2030-03-31T00:59:00Z"},
		{"Europe/Paris", "2030-03-31 02:30", "as the clocks go forward"},
		{"Europe/Paris", "2030-03-31T03:00", "2030-03-31T01:00:00Z"},
		{"Europe/Paris", "2030-10-27 02:30", "give 2030-10-27 02:30+02:00 or 2030-10-27 02:30+01:00"},
		{"Europe/Paris", "2030-10-27 02:30+01:00", "2030-10-27T01:30:00Z"},
		{"Europe/Paris", "2030-10-27 03:00", "2030-10-27T02:00:00Z"},
		{"Europe/Paris", "2030-04-05T15:00:30.000Z", "2030-04-05T15:00:30Z"},
		{"Europe/Paris", "2030-04-05 15:00 -0530", "2030-04-05T20:30:00Z"},
		{"Europe/Paris", "2030-04-05 15:00 UTC+2", "2030-04-05T13:00:00Z"},
		{"America/New_York", "2030/4/5, 3:30 P.M.", "2030-04-05T19:30:00Z"},
		{"America/New_York", "2030-04-05 at 12am", "2030-04-05T04:00:00Z"},
		{"America/Havana", "2030-03-09", "2030-03-10T05:00:00Z"}, // its midnight is skipped
		{"America/Havana", "2030-11-02", "2030-11-03T04:00:00Z"}, // its midnight comes twice
		{"Australia/Lord_Howe", "2030-10-06 02:15", "as the clocks go forward"},
		{"Pacific/Auckland", "2030-04-07 02:30", "comes twice"},
		{"Asia/Kolkata", "2030-04-05 noon", "2030-04-05T06:30:00Z"},
		{"UTC", "2030-04-05 24:00", "2030-04-06T00:00:00Z"},
		{"UTC", "2030-04-05 24:01", "no time of day"},
		{"UTC", "2030-04-05 3", "no time of day"},
		{"UTC", "2030-04-05 13 pm", "no time of day"},
		{"UTC", "2030-04-05 midnight", "the date alone"},
		{"UTC", "15:00", "needs a date"},
		{"UTC", "5/4/2030 15:00", "5/4/2030 is ambiguous"},
	} {
		var at time.Time
		w, err := ParseWhen(c.text)
		if err == nil {
			at, err = w.At(now, Zone(c.zone))
		}
		got := at.UTC().Format(time.RFC3339)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%s in %s: got %s, want %s", c.text, c.zone, got, c.want)
		}
	}
}
