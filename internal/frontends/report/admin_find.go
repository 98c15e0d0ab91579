package report

import (
	"slices"

	"codebreaker/internal/features/admin"
	"codebreaker/internal/frontends/jsonl"
	"codebreaker/internal/frontends/line"
	"codebreaker/internal/frontends/phrase"
)

func findPlayers(c *Call) (admin.Found, error) { return c.admin.Find(c.Request.Text) }

func foundText(c *Call, found admin.Found) {
	if len(found.Aliases) == 0 {
		c.Aside("No account, pupil or seat in a room has that in its name.")
		return
	}
	heading := line.Cells("Account", "Where", "Name")
	line.PrintRows(c.Out, "lll", heading, slices.Values(found.Aliases), func(a admin.Alias) []string {
		return line.Cells(a.Account, phrase.If(a.Room != "", "room "+a.Room)+phrase.If(a.Class != "", "class "+a.Class),
			a.Name)
	})
	noteMoreFound(c, found)
}

func foundJSON(c *Call, found admin.Found) {
	for _, a := range found.Aliases {
		c.emit("account", a.Account, "name", a.Name, "room", jsonl.OrNull(a.Room), "class", jsonl.OrNull(a.Class))
	}
	noteMoreFound(c, found)
}

func noteMoreFound(c *Call, found admin.Found) {
	if found.More > 0 {
		c.Aside("There are %d more; give more of the name.", found.More)
	}
}
