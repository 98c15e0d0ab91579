package game_test

import (
	"fmt"
	"log"

	"codebreaker/game"
)

func Example() {
	g, err := game.New(game.Default(game.Mastermind), "1122")
	if err != nil {
		log.Fatal(err)
	}
	for _, typed := range []string{"1 2 3 4", "77", "1122"} {
		if g, err = g.Play(typed); err != nil {
			fmt.Println(err)
		}
	}
	for _, row := range g.Rows() {
		fmt.Printf("%s: %d black, %d white\n", row.Guess, row.Feedback.Black, row.Feedback.White)
	}
	fmt.Println(g.Outcome())
	// Output:
	// "7" is not a color in this game; enter 4 colors from 1 to 6, like 1 2 3 4
	// 1234: 1 black, 1 white
	// 1122: 4 black, 0 white
	// won
}

func ExampleRules_ParseSecret() {
	rules := game.Default(game.Mild)
	rules.Length = 6
	fmt.Println(rules.ParseSecret("1234"))
	// Output: 001234 true <nil>
}
