package tui_test

import (
	"strings"
	"testing"
)

func TestDigitsOfEveryScript(t *testing.T) {
	server := serve(t)
	for name, zero := range map[string]rune{"arabic": '٠', "persian": '۰', "devanagari": '०', "thai": '๐', "adlam": '𞥐'} {
		in := func(keys string) string {
			return strings.Map(func(r rune) rune {
				if r >= '0' && r <= '9' {
					return zero + r - '0'
				}
				return r
			}, keys)
		}
		player := server.Player(name)
		press(player.Terminal("mastermind", usual), in("3"), "▸ 1 3 _")
		term := player.Terminal("", usual)
		press(term, "p"+up+up+right+down+down+right+down+in("10"), "Digits ‹ 10 ›")
		press(term, in("\r0123456789\r")+"0000000000\r", "+45/ 9")
		press(term, in("0123456789\r"), "You won in 2 guesses!")
		press(term, esc+in("v\r1122\r0 0\r"), "256 codes left. Try")
	}
}

func TestZeroIsTheTenthOfTenColors(t *testing.T) {
	term := serve(t).Player("alice").Terminal("mastermind --colors 10", usual)
	press(term, "n1089\r4089\r", "1 4 a 8 9 ● ● ● ·")
	press(term, "1 10 8 9\r", "You won in 2 guesses!")
}

func TestOtherKeyboardLayoutsAreNamed(t *testing.T) {
	const shift, latin = "Check the keyboard layout: digits may need Shift.", "Switch to a Latin keyboard layout."
	alice := serve(t).Player("alice")
	for _, test := range []struct{ command, keys, key, hint string }{
		{"mastermind --secret 1122", `&é"'` + "\r", `"&" is not a color`, shift},
		{"mild --secret 1122", "+ěšč\r", `"+" is not a digit`, shift},
		{"mild --secret 1122", "ěščř", `"ř" does nothing`, shift},
		{"mild --secret 1122", "1É", `"É" is not a digit`, shift},
		{"mastermind --secret 1122", "12Ф", `"Ф" is not a color`, latin},
		{"mastermind --secret 1122", "1122\rз", `"з" does nothing`, latin},
		{"mastermind", "&", `"&" does nothing`, shift},
		{"mastermind", "n&", `"&" is not a color`, shift},
		{"", "й", `"й" does nothing`, latin},
		{"", ";", `";" does nothing`, shift},
		{"", "c" + down + "(", `"(" does nothing`, shift},
		{"", "?ض", `"ض" does nothing`, latin},
		{"", "acט", `"ט" does nothing`, latin},
		{"", "afнуы\r", "Nothing was erased", latin},
		{"", "roACDé&è\r", "ACDé&è", shift},
		{"", "v\r1122\r& é\r", "& é", shift},
		{"top", "δ", `"δ" does nothing`, latin},
		{"race", "ь", `"ь" does nothing`, latin},
		{"puzzle", "q\rт", `"т" does nothing`, latin},
	} {
		term := alice.Terminal(test.command, smallest)
		press(term, test.keys, test.key, test.hint)
		term.Send(ctrlC)
		term.Wait()
	}
}
