package cluster

import "testing"

func TestAnAssignmentGoesOnAfterItsNodeIsKilled(t *testing.T) {
	t.Parallel()
	c, ann := newCluster(t, layout{}), newLogin("ann")
	teacher := c.connectTo(c.nodes[2], newLogin("teacher"))
	room := list[event](t, teacher, "assignment --rounds 2 "+hardBoard)[0].Room

	first := start(t, c.connectTo(c.nodes[0], ann), "join "+room)
	first.await("start")
	first.Send("/quit\n")
	game := first.await("start").Game
	first.guess("000000000001")
	secret := queryValue[string](t, c.database, `SELECT secret FROM games WHERE id = $1`, game)
	c.nodes[0].kill()

	again := start(t, c.connectTo(c.nodes[1], ann), "join "+room)
	resumed := again.await("start")
	equal(t, "the game and its guesses", resumed.Game+resumed.historyGuesses(), game+"000000000001")
	again.guess(secret)
	equal(t, "the outcome", again.await("end").Outcome, "won")
	rounds := list[event](t, teacher, "results --detail "+room)
	equal(t, "what the teacher sees", rounds[0].Outcome+" "+rounds[1].Outcome+" "+rounds[1].Game, "quit won "+game)
}
