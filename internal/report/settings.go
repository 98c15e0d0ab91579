package report

import (
	"cmp"

	"codebreaker/internal/arena"
	"codebreaker/internal/command"
	"codebreaker/internal/jsonl"
	"codebreaker/internal/line"
)

func init() { reports[command.Settings] = define(fetchSettings, settingsText, settingsJSON) }

func fetchSettings(c *Call) (_ arena.Settings, err error) {
	if c.Request.Reset {
		err = c.Session.SaveSettings(arena.Settings{})
	}
	return c.Session.Settings(), err
}

func settingsText(c *Call, settings arena.Settings) {
	onOff := map[bool]string{true: "on", false: "off"}
	rows := line.Table{Aligns: "ll"}
	rows.Add("plain", onOff[settings.Plain])
	rows.Add("ascii", onOff[settings.ASCII])
	rows.Add("no-color", onOff[settings.NoColor])
	rows.Add("theme", cmp.Or(settings.Theme, "default"))
	rows.Add("home screen", line.Describe(settings.Mastermind))
	rows.Add("", line.Describe(settings.Mild))
	rows.Print(c.Out)
}

func settingsJSON(c *Call, s arena.Settings) {
	c.emit("plain", s.Plain, "ascii", s.ASCII, "no_color", s.NoColor, "theme", cmp.Or(s.Theme, "default"),
		"mastermind", jsonl.Rules(s.Mastermind), "mild", jsonl.Rules(s.Mild))
}
