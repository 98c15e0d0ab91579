package tui

import (
	"testing"
	"time"

	"codebreaker/internal/rules/solver"
)

func TestFigures(t *testing.T) {
	for _, test := range [][2]string{
		{codesLeft(solver.Count{Codes: 1, Exact: true}), "1 code left"},
		{codesLeft(solver.Count{Codes: 10_000_020, Exact: true}), "10,000,020 codes left"},
		{codesLeft(solver.Count{Codes: 1_234_567}), "about 1.23M codes left"},
		{shortNumber(99_999), "99999"},
		{shortNumber(999_700), "1M"},
		{shortNumber(129_746_337_890_625), "130T"},
		{countdownText(time.Millisecond), "0:01"},
		{countdownText(-time.Minute), "0:00"},
		{countdownText(time.Hour), "1:00:00"},
		{waitText(61 * time.Second), "0h 02m"},
		{waitText(7*24*time.Hour - time.Minute), "7 days"},
	} {
		if test[0] != test[1] {
			t.Errorf("got %q, want %q", test[0], test[1])
		}
	}
}
