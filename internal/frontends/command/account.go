package command

import "slices"

var accountCommands = []spec{
	{
		name:    "whoami",
		summary: "your name, and the key that signed in",
		details: "A player is the key that signed. If ssh offers the wrong one of several, choose\n" +
			"with: ssh -o IdentitiesOnly=yes -i KEYFILE",
	},
	{
		name:    "name",
		args:    "NEW",
		summary: "change your name",
		details: "A name is 2-20 ASCII letters, digits, _ or -, and starts with a letter.",
		read:    func(p *parser) error { return p.need(&p.Player, "the new name") },
	},
	{
		name:    "code",
		summary: "make a sign-in code, in place of your last one",
		details: "Use it with link on another key, or with --as where you have no key.",
	},
	{
		name:    "link",
		args:    "CODE",
		summary: "add the key in use to the player who has that code",
		details: "If this key has results, link says what would be dropped, and --yes does it.",
		options: []option{
			{name: "yes", help: "link though this key's own results are dropped"},
		},
		read: func(p *parser) error { return p.need(&p.Code, "a sign-in code") },
	},
	{name: "keys", summary: "the keys that sign in as you"},
	{
		name:    "unlink",
		args:    "FINGERPRINT",
		summary: "remove one of your keys",
		read:    func(p *parser) error { return p.need(&p.Fingerprint, "a fingerprint that keys lists") },
	},
	{
		name:    "mydata",
		summary: "all that is stored about you, as JSON lines",
		details: "Sign-in codes are left out, and so is any code that you may not see yet.",
	},
	{
		name:    "forget",
		args:    "--yes",
		summary: "erase your name, keys, games and results",
		details: "Your games in rooms stay, without your name, since others' ranks rest on them.\n" +
			"A room of yours that has begun goes on without a host.",
		options: []option{{name: "yes", help: "confirm, as this cannot be undone"}},
		read:    checkForget,
	},
	{
		name:    Settings,
		summary: "what --save has kept",
		details: "Saved display options apply to every command. Saved rules are the home screen's\n" +
			"and never change what a command means.",
		options: slices.Concat(ruleOptions, []option{
			zoneOption,
			{name: "reset", help: "clear what is saved"},
		}),
		read:     checkSettings,
		examples: []string{"settings --ascii --save", "settings --reset"},
	},
}

func checkForget(p *parser) error {
	if !p.Yes {
		return usage("this erases your name, keys, games and results for good, " +
			"but for nameless games in rooms; to go on, run: forget --yes")
	}
	return nil
}

func checkSettings(p *parser) error {
	switch {
	case p.Reset && p.Save:
		return usage("--reset and --save cannot both be given")
	case p.Zone != nil && !p.Save:
		return usage("add --save to keep this zone for your deadlines")
	case p.RulesGiven && !p.Save:
		return usage("add --save to keep these rules for the home screen")
	}
	return nil
}
