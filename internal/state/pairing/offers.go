package pairing

import (
	"maps"
	"slices"

	"codebreaker/game"
	"codebreaker/internal/state/store"
)

const offersShown = 20

// Offer is someone who is waiting for a game.
type Offer struct {
	Name   string // of an account
	Rules  game.Rules
	Room   string // an open race; "" for a duel
	Player int64

	Invites bool // the player waits for the one who is shown this, and for nobody else
	Bot     bool
}

// Offers lists those who wait for duels and then the open races, each the longest
// first. The list is shared.
func (q *Queue) Offers() *[]Offer { return q.offers.Load() }

// Invitations lists those who wait for this player alone, the longest first. The list is shared.
func (q *Queue) Invitations(player int64) []Offer { return (*q.invitations.Load())[player] }

// PlayerChanged reads the offers again if they show this player, whose name may be new.
func (q *Queue) PlayerChanged(player int64) {
	theirs := func(o Offer) bool { return o.Player == player }
	shown := slices.ContainsFunc(*q.Offers(), theirs)
	for _, invitations := range *q.invitations.Load() {
		shown = shown || slices.ContainsFunc(invitations, theirs)
	}
	if shown {
		q.Wake()
	}
}

// setOffers leaves out the bots that wait for anyone, since no screen could join them.
func (q *Queue) setOffers(alone []store.Waiter, lobbies []store.RoomSummary) {
	var offers []Offer
	invitations := map[int64][]Offer{}
	for _, w := range alone {
		offer := Offer{Name: w.Name, Rules: w.Rules, Player: w.Player, Invites: w.Opponent != 0, Bot: w.Bot}
		switch {
		case offer.Invites && len(invitations[w.Opponent]) < offersShown:
			invitations[w.Opponent] = append(invitations[w.Opponent], offer)
		case !offer.Invites && !w.Bot && len(offers) < offersShown:
			offers = append(offers, offer)
		}
	}
	for _, lobby := range lobbies {
		offers = append(offers, Offer{Name: lobby.HostName, Rules: lobby.Rules, Room: lobby.Code, Player: lobby.Host})
	}
	if !slices.Equal(offers, *q.Offers()) || !maps.EqualFunc(invitations, *q.invitations.Load(), slices.Equal) {
		q.offers.Store(&offers)
		q.invitations.Store(&invitations)
		q.config.OffersChanged()
	}
}
