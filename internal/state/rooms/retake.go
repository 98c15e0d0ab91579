package rooms

import (
	"codebreaker/internal/state/store"
	"codebreaker/internal/tools/typed"
)

// mostAttempts bounds the games that one seat can hold.
const mostAttempts = 20

// retake starts an entrant afresh. Their games stay, and only the new attempt's count.
func (r *Tx) retake(e store.Entrant, _ Order) (OrderResult, error) {
	switch _, played := r.Game(e.GameID(1)); {
	case !r.Room.OwnWork():
		return OrderResult{}, refused("only an assignment can be taken again")
	case r.forEntrant(e).Ended():
		return OrderResult{}, refused("time is up for %s, who could not play a retake; first give them more, with: "+
			"room %s due WHEN --name NAME", typed.Quote(e.Name), r.Room.Code)
	case !played:
		return OrderResult{}, refused("%s has played nothing of attempt %d, so all rounds are still open to them",
			typed.Quote(e.Name), e.Retakes+1)
	case e.Retakes+1 >= mostAttempts:
		return OrderResult{}, refused("%s has had %d attempts, which is the limit", typed.Quote(e.Name), mostAttempts)
	}
	r.loseOpenGame(e, r.Now())
	e.Retakes, e.Claim, e.Node = e.Retakes+1, e.Claim+1, "" // a connection in the seat is in a round of the old attempt
	r.putEntrant(e)
	return OrderResult{Name: e.Name, Attempt: e.Retakes + 1}, nil
}
