package tui_test

import (
	"database/sql"
	"path/filepath"
	"strings"
	"testing"

	"codebreaker/internal/testing/apptest"
)

func TestKeysActAsIfTypedSlowly(t *testing.T) {
	alice := serve(t).Player("alice")
	const first, second = "1 1 2 3 4 ● ○ · · 1 black, 1 white", "2 5 6 1 2 ● ○ · · 1 black, 1 white"
	for _, test := range []struct {
		keys string
		want []string
	}{
		{"1234\r", []string{first, "▸ 2 _"}},
		{"1234\n", []string{first, "▸ 2 _"}},
		{"1234\r\n5", []string{first, "▸ 2 5 _"}},
		{"1234\r5612\r", []string{first, second, "▸ 3 _"}},
		{"125\x0834\r", []string{first}},
		{"125\x7f34\r", []string{first}},
		{"1 2 3 4\r5,6,1,2\r", []string{first, second}},
		{"\x1b[200~1 2 3 4\n5612\n\x1b[201~", []string{first, second}},
		{"１２３４\r", []string{first}},
		{"\x1bOq\x1bOr\x1bOs\x1bOt\x1bOM", []string{first}},
		{"12\x1b]11;rgb:1111/2222/3333\x1b\\34\r", []string{first}},
		{up + right + up + up + right + "35" + down + "\r", []string{first}},
		{"1234\rr56" + "12\r", []string{first, second}},
		{"12\r", []string{"That is 2 pegs, not 4", "▸ 1 1 2 _"}},
		{"1237\r", []string{`"7" is not a color in this game: use 1 to 6`, "▸ 1 1 2 3 !7!"}},
		{"12345\r", []string{"That is 5 pegs, not 4", "▸ 1 1 2 3 4 +1"}},
		{"12345\r1237\r1234\r", []string{first, "▸ 2 _"}},
		{"z", []string{`"z" does nothing here`}},
		{"\x7f", []string{"There is nothing to erase"}},
		{"1234\r1234\r", []string{"You already played that in row 1", "▸ 2 1 2 3 4"}},
		{"1234\r1234\r\r", []string{"2 1 2 3 4 ● ○", "▸ 3 _"}},
		{"1234\r1234\r5612\r", []string{first, second}},
		{"q1234\r", []string{first}},
		{"2211\r", []string{"○ ○ ○ ○ 0 black, 4 white"}},
		{"1122\r3344\r\r", []string{"You won in 1 guess!", "This game has ended", "1 1 1 2 2 ● ● ● ●"}},
		{"1234\rq\r", []string{"You gave up after 1 guess. The code was 1 1 2 2."}},
	} {
		term := alice.Terminal("mastermind --secret 1122", usual)
		press(term, test.keys, test.want...)
		term.Send(ctrlC)
		term.Wait()
	}
}

func TestBurstsCrossScreens(t *testing.T) {
	alice := serve(t).Player("alice")
	term := alice.Terminal("", usual)
	term.Send("m1122\r")
	find(term, `Mastermind · 4 pegs · 6 colors · ranked .* 1 1 1 2 2 [●○· ]+\d black`)

	press(alice.Terminal("mastermind", usual), "n1122\r1234\r1122\r", "You won in 2 guesses!")
	press(alice.Terminal("mastermind --secret 1122", usual), "?"+esc+"1122\r", "You won in 1 guess!")
	press(alice.Terminal("mastermind --secret 6543", usual), strings.Repeat("h\r", 5), "You won in")
}

func TestOpeningQuestion(t *testing.T) {
	alice := serve(t).Player("alice")
	const question = "Would you like to play a random game? (y/n)"
	for keys, want := range map[string]string{"y": "▸ 1 _", "3": "▸ 1 3 _"} {
		term := alice.Terminal("mastermind", usual)
		expect(term, question, "Mastermind", "10 · · · ·")
		press(term, keys, want, "· ranked")
	}

	term := alice.Terminal("mastermind", usual)
	press(term, "n", "Enter the code, unseen")
	before := len(term.Raw())
	press(term, "5555", "* * * *")
	if typed := string(term.Raw()[before:]); strings.Contains(typed, " 5 ") || strings.Contains(typed, "[5]") {
		t.Errorf("the secret was echoed: %q", typed)
	}
	press(term, "\r5555\r", "unranked", "You won in 1 guess!")

	press(alice.Terminal("mastermind --no-repeats", usual), "n55", "A color is there twice")
}

func TestMasterMild(t *testing.T) {
	term := serve(t).Player("alice").Terminal("mild --secret 0395", usual)
	expect(term, "Master Mild", "SVD + code's sum is higher", "SVD - code's sum is lower")
	press(term, "395\r", "That is 3 digits, not 4")
	press(term, "\x15+395\r", `"+" is not a digit`, "▸ 1")
	press(term, "0000\r9999\r5930\r", "= 0 SVD +17 HD 3 ●··· 1 right", "=36 SVD -19 HD 3 ●··· 1 right", "=17 SVD 0 HD 4 ···· 0 right")
	term.Resize(110, 24)
	expect(term, "SVD +17 ↑ go higher HD 3", "SVD -19 ↓ go lower HD 3", "SVD 0 = same sum HD 4")
	press(term, "0395\r", "You won in 4 guesses!")
}

func TestOperatorsSecret(t *testing.T) {
	term := serve(t, "--secret-file", apptest.WriteFile(t, "secret.code", "1234\n")).Player("alice").Terminal("", usual)
	press(term, "o", "f secret.code")
	press(term, "f1234\r", "Master Mild · 4 digits · secret.code", "You won in 1 guess!")
}

func TestRightLastGuessWins(t *testing.T) {
	term := serve(t).Player("alice").Terminal("mastermind --secret 6666", smallest)
	press(term, "1111\r1112\r1113\r1114\r1115\r1121\r1122\r1123\r1124\r6666\r", "You won in 10 guesses!", "10 6 6 6 6 ● ● ● ● 4b 0w")
	press(term, esc+"s", "1 1 10.00")
}

func TestLargestBoard(t *testing.T) {
	alice := serve(t).Player("alice")
	for _, pty := range []apptest.PTY{usual, smallest, {Width: 500, Height: 200}} {
		term := alice.Terminal("mastermind --pegs 12 --colors 15 --guesses 99 --secret fedcba987654", pty)
		var keys string
		for _, peg := range "123456789abcdef" {
			keys += strings.Repeat(string(peg), 12) + "\r" + "1" + strings.Repeat(string(peg), 10) + "2\r"
		}
		press(term, keys, "30 1 f f f f f f f f f f 2", "▸ 31")
		press(term, strings.Repeat(pgUp, 6), "1 1 1 1 1 1 1 1 1 1 1 1 1 ")
		press(term, "15 14 13 12 11 10 9 8 7 6 5 4\r", "You won in 31 guesses!", "31 f e d c b a 9 8 7 6 5 4")
		find(term, `12 ?b\S* 0 ?w`)
	}
}

func TestHintsAndCoach(t *testing.T) {
	alice := serve(t).Player("alice")
	term := alice.Terminal("mastermind --secret 3456", usual)
	expect(term, "1,296 codes left")
	press(term, "1122\r", "256 codes left")
	press(term, "1345", "Coach: if this were the code, row 1 would have had 1 black, not 0.")
	term.Send(strings.Repeat("h", 300))
	hint := find(term, `Hint: (\d \d \d \d), with 256 codes left`)[0]
	press(term, "\r", "2 "+hint+" ")
	press(alice.Terminal("mastermind --secret 3456", usual), "1122\r1345\r", "Coach: that guess could not win", "row 1 would have had 1 black", "▸ 3")

	press(alice.Terminal("mastermind --random", usual), "h", "no hints", "--practice")
}

func TestReview(t *testing.T) {
	alice := serve(t).Player("alice")
	if term := alice.Terminal("review", usual); term.Wait().Status != 1 || strings.Contains(string(term.Raw()), "\x1b") {
		t.Errorf("with nothing to review, the terminal got %q", term.Raw())
	}
	term := alice.Terminal("mastermind --secret 3456", usual)
	press(term, "1122\r3456\rv", "Review", "won in 2", "codes 1296 → 256", "codes 256 → 1")
	find(term, `accuracy ■+·* \d+% .* luck ·+ ■+ \+100%`)
	press(term, esc, "You won in 2 guesses!")
	small := alice.Terminal("review", smallest)
	expect(small, "code 3 4 5 6", "cost most")
	press(small, down+up, "codes 1296 → 256", "accuracy", "luck")
}

func TestWinShowsTheRankAndPlaysAgain(t *testing.T) {
	term := serve(t).Player("alice").Terminal("mastermind --random", usual)
	code := win(term)
	expect(term, "Rank 1 of 1 (provisional)", "n new game", "1 alice")
	press(term, "n", "▸ 1 _", "? ? ? ?")
	term.Send(ctrlC)
	expectRestored(t, term, 0, "You won", "The code was "+code, "Rank 1 of 1")
}

func TestGameIsKeptAndTakenOver(t *testing.T) {
	alice := serve(t).Player("alice")
	const row = "1 1 2 3 4 5 6 7 8 9 1 2 3"
	old := alice.Terminal("mastermind --random "+unguessable, usual)
	press(old, wildGuess+esc, "Your game is kept", "Unfinished game guess 2 of 10")
	press(old, "u", "Welcome back", row)

	newer := alice.Terminal("resume", usual)
	expect(newer, row, "▸ 2")
	expect(old, "taken over by a newer connection")
	press(old, "999999999999\r", "does nothing here")
	press(newer, "888888888888\r", "2 8 8 8", "▸ 3")
	press(old, "u", "2 8 8 8", "▸ 3")

	old.Send(ctrlC)
	expectRestored(t, old, 0, "Your game is kept", "resume")
	if strings.Contains(string(old.Raw()), "code was") {
		t.Error("leaving revealed the secret")
	}
}

func TestFailedStoreCostsNoGuess(t *testing.T) {
	t.Parallel()
	server := apptest.Start(t, apptest.Options{})
	term := server.Player("alice").Terminal("mastermind --secret 1122", usual)
	press(term, "3333\r", "▸ 2")

	db, err := sql.Open("sqlite", filepath.Join(server.DataDir, "codebreaker.db")+"?_pragma=busy_timeout(60000)")
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	exec := func(statement string) {
		if _, err := db.Exec(statement); err != nil {
			t.Fatal(err)
		}
	}
	exec(`CREATE TRIGGER failing BEFORE INSERT ON moves BEGIN SELECT RAISE(ABORT, 'disk full'); END`)
	press(term, "1122\r", "database", "▸ 2 1 1 2 2")
	exec(`DROP TRIGGER failing`)
	press(term, "\r", "You won in 2 guesses!")
}
