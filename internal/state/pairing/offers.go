package pairing

import (
	"maps"
	"slices"

	"codebreaker/game"
	"codebreaker/internal/state/store"
)

const offersShown = 20

// anyone is the Opponent of a waiter who has named none.
const anyone = 0

// Offer is someone who is waiting for a game.
type Offer struct {
	Name   string // of an account
	Rules  game.Rules
	Room   string // an open race; "" for a duel
	Player int64

	Invites bool // the player waits for the one who is shown this, and for nobody else
	Bot     bool
}

// Offers lists those who wait for this player alone, then those who wait for any duel, and then
// the open races, each the longest first.
func (q *Queue) Offers(player int64) []Offer {
	offers := *q.offers.Load()
	if player == 0 { // not stored, so nobody can wait for them
		return slices.Clone(offers[anyone])
	}
	return slices.Concat(offers[player], offers[anyone])
}

// PlayerChanged reads the offers again if they show this player, whose name may be new.
func (q *Queue) PlayerChanged(player int64) {
	for _, offers := range *q.offers.Load() {
		if slices.ContainsFunc(offers, func(o Offer) bool { return o.Player == player }) {
			q.Wake()
		}
	}
}

// setOffers leaves out the bots that wait for anyone, since no screen could join them.
func (q *Queue) setOffers(alone []store.Waiter, lobbies []store.RoomSummary) {
	offers := map[int64][]Offer{}
	for _, w := range alone {
		offer := Offer{Name: w.Name, Rules: w.Rules, Player: w.Player, Invites: w.Opponent != anyone, Bot: w.Bot}
		if (offer.Invites || !w.Bot) && len(offers[w.Opponent]) < offersShown {
			offers[w.Opponent] = append(offers[w.Opponent], offer)
		}
	}
	for _, lobby := range lobbies {
		offer := Offer{Name: lobby.HostName, Rules: lobby.Rules, Room: lobby.Code, Player: lobby.Host}
		offers[anyone] = append(offers[anyone], offer)
	}
	if !maps.EqualFunc(offers, *q.offers.Load(), slices.Equal) {
		q.offers.Store(&offers)
		q.config.OffersChanged()
	}
}
