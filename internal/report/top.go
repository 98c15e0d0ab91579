package report

import (
	"codebreaker/internal/arena"
	"codebreaker/internal/command"
	"codebreaker/internal/dialogue"
	"codebreaker/internal/jsonl"
	"codebreaker/internal/line"
)

func init() { reports[command.Top] = define(fetchTop, topText, topJSON) }

func fetchTop(c *Call) (arena.Top, error) {
	r := c.Request
	key := arena.BoardKey{Rules: r.Rules, Bots: r.Bots}
	if r.Daily {
		key = c.Session.DailyBoard(r.Rules.Variant, r.Bots)
	}
	return c.Session.Top(key, r.Limit), nil
}

func topText(c *Call, top arena.Top) {
	if top.Board.Players == 0 {
		c.Aside("%s: nobody is on this board yet.", line.BoardTitle(top.Board.Key))
		return
	}
	line.PrintBoard(c.Out, top)
}

func topJSON(c *Call, top arena.Top) {
	for _, row := range dialogue.BoardRows(top) {
		c.emit(jsonl.BoardRow(row))
	}
}
