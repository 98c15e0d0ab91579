package skill

import (
	"math/rand/v2"
	"testing"

	"codebreaker/game"
)

const window = 50

// bestWindow is the lowest mean of 50 games in a row that a player sees in so
// many games, which is where someone who stops after a good run would stop.
func bestWindow(pool []result, of func(result) float64, games int, random *rand.Rand) float64 {
	var last [window]float64
	var sum, best float64
	for i := range games {
		value := of(pool[random.IntN(len(pool))])
		sum, last[i%window] = sum+value-last[i%window], value
		if i < window || sum < best {
			best = sum
		}
	}
	return best / window
}

// overtakes counts the trials of 200 in which a player who may stop anywhere in
// 1,000 games gets above one who just plays 50. Gain is what stopping earns.
func overtakes(weaker, stronger []result, of func(result) float64) (trials int, gain float64) {
	random := rand.New(rand.NewPCG(3, 3))
	mean, _ := spread(weaker, of)
	for range 200 {
		best := bestWindow(weaker, of, 1000, random)
		if gain += (mean - best) / 200; best < bestWindow(stronger, of, window, random) {
			trials++
		}
	}
	return trials, gain
}

// gambler opens one game in ten with a code of one symbol. That costs guesses
// and widens the spread, in the hope of a better best run.
func gambler(p position) game.Code {
	if len(p.rows) == 0 && p.random.IntN(10) == 0 {
		return p.all.At(0)
	}
	return anyFit(p)
}

func TestStoppingAfterAGoodRunDoesNotBeatAStrongerPlayer(t *testing.T) {
	rules := game.Default(game.Mastermind)
	stronger := playAll(rules, mostParts())
	for label, s := range map[string]strategy{"any fit": anyFit, "gambler": gambler} {
		weaker := playSome(rules, s, 4000)
		before, was := overtakes(weaker, stronger, plain)
		after, is := overtakes(weaker, stronger, adjusted)
		t.Logf("%s: plain %d of 200, gaining %.3f; adjusted %d of 200, gaining %.3f", label, before, was, after, is)
		if before < 50 || after > 2 || is > was/2 {
			t.Errorf("%s gains too much by stopping", label)
		}
	}
}

// A timeout is a quit, except that the player does not choose the position.
func TestQuittingAndTimingOutOnlyCost(t *testing.T) {
	timingOut := func(p position) game.Code {
		if len(p.rows) == 6 {
			return ""
		}
		return anyFit(p)
	}
	for _, v := range game.Variants() {
		rules := game.Default(v)
		honest, _ := spread(playSome(rules, anyFit, 1500), adjusted)
		for label, s := range map[string]strategy{
			"quits after a bad first reply": quitter(1, 0.04), "quits after a bad third reply": quitter(3, 0.005), "times out after six rows": timingOut,
		} {
			mean, _ := spread(playSome(rules, s, 1500), adjusted)
			t.Logf("%s, %s: %+.2f", v, label, mean-honest)
			if mean < honest {
				t.Errorf("%s: a player who %s gains", v, label)
			}
		}
	}
}

// A player who could leave any number of games unfinished would finish only
// those with a lucky first reply, or only the others.
func TestChoosingWhichGamesToFinishGainsLessThanHalfAsMuch(t *testing.T) {
	for _, v := range game.Variants() {
		rules := game.Default(v)
		var lucky, unlucky []result
		all := playSome(rules, anyFit, 3000)
		for _, r := range all {
			if NewTracker(rules).After(r.rows[0]).luck.rounded() > 0 {
				lucky = append(lucky, r)
			} else {
				unlucky = append(unlucky, r)
			}
		}
		gain := func(of func(result) float64) float64 {
			mean, _ := spread(all, of)
			kind, _ := spread(lucky, of)
			unkind, _ := spread(unlucky, of)
			return mean - min(kind, unkind)
		}
		t.Logf("%s: plain %.3f, adjusted %.3f", v, gain(plain), gain(adjusted))
		if gain(adjusted) > gain(plain)/2 {
			t.Errorf("%s: choosing games pays", v)
		}
	}
}

// Each limit has its own board, so a low one is only a question of noise.
func TestALowLimitAddsNoiseAndNoBias(t *testing.T) {
	for _, v := range game.Variants() {
		for _, limit := range []int{1, 3, 4, 5, 6} {
			rules := game.Default(v)
			rules.Limit = limit
			results := playSome(rules, anyFit, 1000)
			score, noise := spread(results, plain)
			mean, left := spread(results, adjusted)
			// What a loser would gain if running out the clock dropped the luck.
			loophole, _ := spread(results, func(r result) float64 { return max(0, adjusted(r)-float64(limit+1)) })
			t.Logf("%s, limit %d: plain %.2f ± %.2f, adjusted %.2f ± %.2f, loophole %.2f", v, limit, score, noise, mean, left, loophole)
			if _, luck := spread(results, func(r result) float64 { return adjusted(r) - plain(r) }); max(mean-score, score-mean) > luck/8 {
				t.Errorf("%s, limit %d: the means are four standard errors apart", v, limit)
			}
		}
	}
}
