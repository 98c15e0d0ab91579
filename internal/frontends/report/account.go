package report

import (
	"cmp"

	"codebreaker/internal/arena"
	"codebreaker/internal/features/classes"
	"codebreaker/internal/frontends/command"
	"codebreaker/internal/frontends/jsonl"
	"codebreaker/internal/frontends/line"
	"codebreaker/internal/frontends/phrase"
)

func init() {
	reports[command.Whoami] = identityAfter(func(*Call) error { return nil })
	reports[command.Rename] = identityAfter(func(c *Call) error { return c.Session.Rename(c.Request.Player) })
	reports[command.Link] = identityAfter(link)
	reports[command.Code] = define(func(c *Call) (string, error) { return c.Session.NewCode() }, codeText, codeJSON)
	reports[command.Keys] = define(func(c *Call) ([]arena.Key, error) { return c.Session.Keys() }, keysText, keysJSON)
	reports[command.Unlink] = action(unlink)
	reports[command.Forget] = action(forget)
}

func identityAfter(change handler) handler {
	return define(func(c *Call) (arena.Identity, error) {
		err := change(c)
		return c.Session.Identity(), err
	}, identityText, identityJSON)
}

func identityText(c *Call, who arena.Identity) {
	c.Say("Name: %s%s", who.Name, phrase.If(who.Guest, " (a guest)"))
	c.Say("Key:  %s", cmp.Or(who.Key, "none"))
	if classes.IsPupil(c.Session) { // whose account's name says nothing of whose code they typed
		list, err := classes.List(c.Session)
		c.fail(err)
		for _, class := range list {
			c.Say("In class %s (%s), you are %s.", class.Code, class.Title, class.OwnName)
		}
	}
	if !who.Stored {
		c.Aside("Nothing is stored about you yet, so the name is not reserved.")
	}
}

func identityJSON(c *Call, who arena.Identity) {
	c.emit("name", who.Name, "guest", who.Guest, "key", jsonl.OrNull(who.Key))
}

func codeText(c *Call, code string) {
	c.Say("%s", code)
	c.Aside("Keep this code secret: it signs in as you, and any earlier one no longer does.")
	c.Aside("Use it with link CODE on another key, or with --as CODE on any command.")
}

func codeJSON(c *Call, code string) { c.emit("code", code) }

func keysText(c *Call, keys []arena.Key) {
	if len(keys) == 0 {
		c.Aside("You have no key. Connect with one and run link CODE to add it.")
	}
	rows := line.Table{Aligns: "lll"}
	for _, key := range keys {
		rows.Add(key.Fingerprint, phrase.If(!key.AddedAt.IsZero(), "added "+timeText(key.AddedAt)),
			phrase.If(key.InUse, "in use"))
	}
	rows.Print(c.Out)
}

func keysJSON(c *Call, keys []arena.Key) {
	for _, key := range keys {
		c.emit("fingerprint", key.Fingerprint, "added", jsonl.OrNull(jsonl.Time(key.AddedAt)), "in_use", key.InUse)
	}
}

func link(c *Call) error {
	if c.Request.Yes {
		return c.Session.LinkAnyway(c.Request.Code)
	}
	return c.Session.Link(c.Request.Code)
}

func unlink(c *Call) (ActionResult, error) {
	key := c.Request.Fingerprint
	return ActionResult{Target: key, Sentence: "Unlinked " + key + "."}, c.Session.Unlink(key)
}

func forget(c *Call) (ActionResult, error) {
	who := c.Session.Identity()
	result := ActionResult{
		Target:   who.Name,
		Sentence: "Erased " + who.Name + ", with every key, rank and game outside rooms. " + phrase.LeftInRooms,
	}
	if !who.Stored {
		result.Sentence = "Nothing was stored about you."
	}
	return result, c.Session.Forget()
}
