package pairing

import (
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
}

// Offers lists those who wait for duels and then the open races, each the longest
// first. The list is shared, and the pointer changes only when the list does.
func (q *Queue) Offers() *[]Offer { return q.offers.Load() }

// PlayerChanged reads the offers again if they show this player, whose name may be new.
func (q *Queue) PlayerChanged(player int64) {
	if slices.ContainsFunc(*q.Offers(), func(o Offer) bool { return o.Player == player }) {
		q.Wake()
	}
}

// setOffers leaves out bots, since no screen could join them.
func (q *Queue) setOffers(alone []store.Waiter, lobbies []store.RoomSummary) {
	var offers []Offer
	for _, w := range alone {
		if !w.Bot && len(offers) < offersShown {
			offers = append(offers, Offer{Name: w.Name, Rules: w.Rules, Player: w.Player})
		}
	}
	for _, lobby := range lobbies {
		offers = append(offers, Offer{Name: lobby.HostName, Rules: lobby.Rules, Room: lobby.Code, Player: lobby.Host})
	}
	if !slices.Equal(offers, *q.Offers()) {
		q.offers.Store(&offers)
		q.config.OffersChanged()
	}
}
