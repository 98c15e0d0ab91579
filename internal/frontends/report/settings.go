package report

import (
	"cmp"

	"codebreaker/game"
	"codebreaker/internal/frontends/command"
	"codebreaker/internal/frontends/jsonl"
	"codebreaker/internal/frontends/line"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/state/views"
)

func init() { reports[command.Settings] = define(fetchSettings, settingsText, settingsJSON) }

func fetchSettings(c *Call) (_ views.Settings, err error) {
	if c.Request.Reset {
		err = c.Session.SaveSettings(views.Settings{})
	}
	return c.Session.Settings(), err
}

func settingsText(c *Call, settings views.Settings) {
	onOff := map[bool]string{true: "on", false: "off"}
	rows := line.Table{Aligns: "ll"}
	rows.Add("plain", onOff[settings.Plain])
	rows.Add("ascii", onOff[settings.ASCII])
	rows.Add("no-color", onOff[settings.NoColor])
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
	fields := jsonl.Object{"plain", s.Plain, "ascii", s.ASCII, "no_color", s.NoColor, "theme", cmp.Or(s.Theme, "default")}
	for _, variant := range game.Variants() {
		fields = append(fields, string(variant), jsonl.Rules(s.Rules(variant)))
	}
	c.emit(fields, jsonl.Optional("zone", s.Zone))
}
