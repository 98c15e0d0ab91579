package tui_test

import (
	"strings"
	"testing"

	"codebreaker/internal/testing/apptest"
)

func TestNotesSurviveAndWarn(t *testing.T) {
	alice := serve(t).Player("alice")
	for _, game := range [][2]string{{"mastermind --secret 1122", ""}, {"daily", ""}, {"race", "\r\r"}} {
		term := alice.Terminal(game[0], usual)
		press(term, game[1], "x notes", "k hold")
		press(term, "x", "Everywhere Pick a color")
		press(term, "366555"+down+down+"411", "In place 2", "1 2 ×3 4 5 ✓6", "1 · · × · · ·", "▸2 ✓1 · × × · ·")
		press(term, "\r?", "How to play")
		press(term, esc, "1 2 ×3 4 5 ✓6", "2 ✓1 · × × · ·", "▸ 1 _")
		term.Resize(40, 15)
		expect(term, "Notes: ×3 ✓6 place 2: ✓1 ×4")
		press(term, "x"+up+"2", "In place 4 1 ×2 3 4 5 6")
		press(term, "\x7f", "In place 4 1 2 3 4 5 6")
		term.Resize(80, 24)
		press(term, "x4", "▸ 1 4 _")
		term.WaitGone("You crossed out")
		press(term, "4", "You crossed out 4 in place 2.")
		press(term, "3", "You crossed out 3 everywhere.")
		press(term, "1\r", "1 4 4 3 1", "black")
	}
}

func TestNeighboringMarksStayApart(t *testing.T) {
	alice := serve(t).Player("alice")
	mild := alice.Terminal("mild --random", usual)
	press(mild, "x3445"+down+"001", "0 1 2 3 4 5 6 7 8 9", "× ✓ ×", "▸1 ✓ × · × · × · · · ·")
	lines := strings.Split(mild.Text(), "\n")
	column := func(line, text string) int {
		before, _, _ := strings.Cut(line, text)
		return len([]rune(before))
	}
	if column(lines[3], "3 4 5") != column(lines[4], "× ✓ ×") {
		t.Errorf("the marks are not under their digits:\n%s", mild.Text())
	}
	press(alice.Terminal("mastermind --random --colors 15", smallest), "x344ef", "1 2 ×3 ✓4 5 6 7 8 9 a b c d ×e ×f")
}

func TestHeldPegsAreCarriedIntoTheNextRow(t *testing.T) {
	alice := serve(t).Player("alice")
	for _, test := range []struct{ keys, want string }{
		{"1k234\r", "▸ 2 =1= _ · ·"},
		{"1k234\r563\r", "2 1 5 6 3"},
		{"1k234\r563\r", "▸ 3 =1= _ · ·"},
		{"1234k\r", "▸ 2 _ · · =4="},
		{"1234\r" + right + "k", "▸ 2 _ =2= · ·"},
		{"1234\r" + right + "k555\r", "2 5 2 5 5"},
		{"1234\r" + right + "k55\x7f\x7f6", "▸ 2 6 =2= _ ·"},
		{"1k234\r" + left + "k5555\r", "▸ 3 _ · · ·"},
		{"1k234\r" + left + "6555\r", "▸ 3 _ · · ·"},
		{"1k234\r5555\r", "That is 5 pegs, not 4"},
		{"1k234\r55\x15", "▸ 2 =1= _ · ·"},
		{"1k2k3k4k\r\r", "You already played that in row 1"},
		{"k", "There is nothing here to hold"},
		{"9k", "There is nothing here to hold"},
	} {
		term := alice.Terminal("mastermind --secret 6611", usual)
		press(term, test.keys, test.want)
		term.Send(ctrlC)
		term.Wait()
	}
	press(alice.Terminal("race mild --digits 9", usual), "\r\r7k00000000\r", "▸ 2 =7= _")
}

func TestMasterMildAddsUp(t *testing.T) {
	alice := serve(t).Player("alice")
	term := alice.Terminal("mild --secret 0395", usual)
	press(term, "12", "▸ 1 1 2 _ · = 3")
	if text := term.Text(); strings.Contains(text, "17") {
		t.Errorf("the code's sum shows before a reply:\n%s", text)
	}
	press(term, "95\r", "1 1 2 9 5 =17 SVD 0 HD 2 ●●·· 2 right", "? ? ? ? =17")
	press(term, "99", "=18 of 17, 1 over")
	press(term, "\x7f", "= 9 of 17, 8 to go")
	press(term, "8", "=17 of 17 ✓")
	term.Resize(40, 15)
	expect(term, "1 1 2 9 5 =17 0/2 ●●··", "=17 of 17")

	long := alice.Terminal("mild --digits 12 --secret 999999999999", smallest)
	press(long, "000000000000\r999999999998", "+108/12", "=107/108")
}

func TestAKeyWithSumsCostsFewBytes(t *testing.T) {
	term := serve(t).Player("alice").Terminal("mild --random --digits 9", apptest.PTY{Env: []string{"COLORTERM=truecolor"}})
	press(term, "000000000\r", "▸ 2 _", "= 0 of")
	for i, sum := range []string{"= 9 of", "=18 of", "=27 of", "=36 of", "=45 of"} {
		before := len(term.Raw())
		press(term, "9", "▸ 2"+strings.Repeat(" 9", i+1), sum)
		if sent := term.Raw()[before:]; len(sent) > 200 {
			t.Errorf("a key cost %d bytes: %q", len(sent), sent)
		}
	}
}

func TestASplitArrowKeyStaysInTheNotes(t *testing.T) {
	term := serve(t).Player("alice").Terminal("mastermind --random", usual)
	press(term, "x", "Everywhere")
	press(term, "\x1b", "enter guess")
	press(term, "[B", "In place 1", "▸ 1 _")
}
