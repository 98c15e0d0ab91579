package report

import (
	"cmp"

	"codebreaker/game"
	"codebreaker/internal/arena"
	"codebreaker/internal/features/classes"
	"codebreaker/internal/features/mydata"
	"codebreaker/internal/frontends/jsonl"
	"codebreaker/internal/frontends/line"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/state/views"
)

func whoami(c *Call) error {
	who := c.Session.Identity()
	if c.Request.JSON {
		c.emit("name", who.Name, "guest", who.Guest, "key", jsonl.OrNull(who.Key))
		return nil
	}
	c.Say("Name: %s%s", who.Name, phrase.If(who.Guest, " (a guest)"))
	c.Say("Key:  %s", cmp.Or(who.Key, "none"))
	if classes.IsPupil(c.Session) { // the account's name does not show whose code was typed
		list, err := classes.List(c.Session)
		c.fail(err)
		for _, class := range list {
			c.Say("In class %s (%s), you are %s.", class.Code, class.Title, class.OwnName)
		}
	}
	if !who.Stored {
		c.Aside("Nothing is stored about you yet, so the name is not reserved.")
	}
	return nil
}

// whoamiAfter confirms a change of identity, unless it failed.
func whoamiAfter(c *Call, err error) error {
	if err != nil {
		return err
	}
	return whoami(c)
}

func link(c *Call) error {
	if c.Request.Yes {
		return whoamiAfter(c, c.Session.LinkAnyway(c.Request.Code))
	}
	return whoamiAfter(c, c.Session.Link(c.Request.Code))
}

func newCode(c *Call) (string, error) { return c.Session.NewCode() }

func codeText(c *Call, code string) {
	c.Say("%s", code)
	c.Aside("Keep this code secret: it signs in as you, and any earlier one no longer does.")
	c.Aside("Use it with link CODE on another key, or with --as CODE on any command.")
}

func codeJSON(c *Call, code string) { c.emit("code", code) }

const noKeys = "You have no key. Connect with one and run link CODE to add it."

func fetchKeys(c *Call) ([]arena.Key, error) { return c.Session.Keys() }

func keysText(c *Call, keys []arena.Key) {
	printTable(c, "lll", nil, keys, func(key arena.Key) []string {
		added := phrase.If(!key.AddedAt.IsZero(), "added "+timeText(key.AddedAt))
		return line.Cells(key.Fingerprint, added, phrase.If(key.InUse, "in use"))
	})
}

func keyObject(key arena.Key) object {
	return object{"fingerprint", key.Fingerprint, "added", jsonl.OrNull(jsonl.Time(key.AddedAt)), "in_use", key.InUse}
}

func unlink(c *Call) error {
	key := c.Request.Fingerprint
	return c.done(c.Session.Unlink(key), key, "Unlinked "+key+".")
}

func forget(c *Call) error {
	who := c.Session.Identity()
	sentence := "Erased " + who.Name + ", with every key, rank and game outside rooms. " +
		"Games in rooms stay, without the name, and so does a hosted room that has begun."
	if !who.Stored {
		sentence = "Nothing was stored about you."
	}
	return c.done(c.Session.Forget(), who.Name, sentence)
}

// myData prints the same lines with and without --json.
func myData(c *Call) error {
	nothing := true
	for record, err := range mydata.Records(c.Session) {
		if err == nil {
			_, err = c.Verbatim.Write(record.JSON)
		}
		if err != nil {
			return err
		}
		nothing = false
	}
	if nothing {
		c.Aside("Nothing is stored about you.")
	}
	return nil
}

func fetchSettings(c *Call) (_ views.Settings, err error) {
	if c.Request.Reset {
		err = c.Session.SaveSettings(views.Settings{})
	}
	return c.Session.Settings(), err
}

func settingsText(c *Call, settings views.Settings) {
	rows := line.Table{Aligns: "ll"}
	rows.Add("plain", phrase.Either(settings.Plain, "on", "off"))
	rows.Add("ascii", phrase.Either(settings.ASCII, "on", "off"))
	rows.Add("no-color", phrase.Either(settings.NoColor, "on", "off"))
	rows.Add("theme", cmp.Or(settings.Theme, "default"))
	if settings.Zone != "" {
		rows.Add("zone", settings.Zone)
	}
	for i, variant := range game.Variants() {
		rows.Add(phrase.If(i == 0, "home screen"), line.Describe(settings.Rules(variant)))
	}
	rows.Print(c.Out)
}

func settingsJSON(c *Call, s views.Settings) {
	fields := object{"plain", s.Plain, "ascii", s.ASCII, "no_color", s.NoColor, "theme", cmp.Or(s.Theme, "default")}
	for _, variant := range game.Variants() {
		fields = append(fields, string(variant), jsonl.Rules(s.Rules(variant)))
	}
	c.emit(fields, jsonl.Optional("zone", s.Zone))
}
