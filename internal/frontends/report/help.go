package report

import (
	"codebreaker/internal/frontends/command"
	"codebreaker/internal/frontends/jsonl"
)

func help(c *Call) error {
	if !c.Request.JSON {
		command.WriteHelp(c.Out, c.Request.Topic, func(words string, fullScreen bool) string {
			return c.Session.Invitation(words).Line(fullScreen)
		})
		return nil
	}
	for _, page := range command.Pages(c.Request.Topic) {
		c.emit("command", page.Name, "aliases", jsonl.Array(page.Aliases), "usage", page.Usage,
			"summary", page.Summary, "options", jsonl.Array(page.Options))
	}
	return nil
}

func version(c *Call) error {
	if c.Request.JSON {
		c.emit("version", c.Version)
	} else {
		c.Say("codebreaker %s", c.Version)
	}
	return nil
}
