package lesson

import "codebreaker/game"

// courses is the one place in this package that names a variant.
var courses = map[game.Variant]course{game.Mastermind: pinCourse, game.Mild: sumCourse}
