package line

import (
	"cmp"
	"fmt"

	"codebreaker/internal/arena"
	"codebreaker/internal/command"
	"codebreaker/internal/dialogue"
	"codebreaker/internal/phrase"
)

func (v *voice) Identity(who arena.Identity) {
	v.Say("Name: %s%s", who.Name, phrase.If(who.Guest, " (a guest)"))
	v.Say("Key:  %s", cmp.Or(who.Key, "none"))
	if !who.Stored {
		v.Aside("Nothing is stored about you yet, so the name is not reserved.")
	}
}

func (v *voice) Code(code string) {
	v.Say("%s", code)
	v.Aside("Keep this code secret: it signs in as you, and any earlier one no longer does.")
	v.Aside("Use it with link CODE on another key, or with --as CODE on any command.")
}

func (v *voice) Keys(keys []arena.Key) {
	if len(keys) == 0 {
		v.Aside("You have no key. Connect with one and run link CODE to add it.")
	}
	rows := table{aligns: "lll"}
	for _, key := range keys {
		rows.add(key.Fingerprint, phrase.If(!key.AddedAt.IsZero(), "added "+moment(key.AddedAt)), phrase.If(key.InUse, "in use"))
	}
	rows.write(v.Out)
}

func (v *voice) Settings(settings arena.Settings) {
	onOff := map[bool]string{true: "on", false: "off"}
	rows := table{aligns: "ll"}
	rows.add("plain", onOff[settings.Plain])
	rows.add("ascii", onOff[settings.ASCII])
	rows.add("no-color", onOff[settings.NoColor])
	rows.add("theme", cmp.Or(settings.Theme, "default"))
	rows.add("home screen", describe(settings.Mastermind))
	rows.add("", describe(settings.Mild))
	rows.write(v.Out)
}

func (v *voice) Done(deed dialogue.Deed) { v.Say("%s", deed.Sentence) }

func (v *voice) Status(status arena.Status) {
	rows := table{aligns: "ll"}
	rows.add("Node", fmt.Sprintf("%s (%s in all)", status.Node, phrase.Plural(status.Nodes, "node")))
	rows.add("Uptime", phrase.Duration(status.Uptime))
	rows.add("Store", map[bool]string{true: "ok", false: "failing"}[status.StoreOK])
	rows.add("Online", status.Online)
	rows.add("Rooms", status.Rooms)
	rows.add("Leaderboards", status.Boards)
	rows.add("Solver queue", status.SolverQueue)
	rows.write(v.Out)
}

func (v *voice) Who(connections []arena.Connection) {
	if len(connections) == 0 {
		v.Aside("Nobody is on.")
		return
	}
	rows := table{aligns: "lllrll"}
	rows.add("Name", "Doing", "Address", "For", "Node", "Key")
	for _, c := range connections {
		rows.add(c.Name, c.Activity, c.Address, phrase.Duration(v.session.Now().Sub(c.Since)), c.Node, cmp.Or(c.Fingerprint, "none"))
	}
	rows.write(v.Out)
}

func (v *voice) Bans(bans []arena.Ban) {
	if len(bans) == 0 {
		v.Aside("Nobody is banned.")
	}
	rows := table{aligns: "ll"}
	for _, ban := range bans {
		rows.add(ban.Target, "since "+moment(ban.Since)+" UTC")
	}
	rows.write(v.Out)
}

func (v *voice) Help(topic command.Name) {
	fmt.Fprint(v.Out, command.HelpText(topic, v.session.SSHLine))
}

func (v *voice) Version(version string) { v.Say("codebreaker %s", version) }
