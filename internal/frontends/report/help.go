package report

import (
	"fmt"

	"codebreaker/internal/frontends/command"
)

func init() {
	reports[command.Help] = define(func(c *Call) (command.Name, error) { return c.Request.Topic, nil }, helpText, helpJSON)
	reports[command.Version] = define(func(c *Call) (string, error) { return c.Version, nil }, versionText, versionJSON)
}

func helpText(c *Call, topic command.Name) {
	fmt.Fprint(c.Out, command.HelpText(topic, func(words string, fullScreen bool) string {
		return c.Session.Invitation(words).Line(fullScreen)
	}))
}

func helpJSON(c *Call, topic command.Name) {
	for _, page := range command.Pages(topic) {
		c.emit("command", page.Name, "aliases", append([]string{}, page.Aliases...), "usage", page.Usage,
			"summary", page.Summary, "options", append([]string{}, page.Options...))
	}
}

func versionText(c *Call, version string) { c.Say("codebreaker %s", version) }

func versionJSON(c *Call, version string) { c.emit("version", version) }
