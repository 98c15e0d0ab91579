package dialogue

import (
	"codebreaker/internal/arena"
	"codebreaker/internal/command"
	"codebreaker/internal/phrase"
)

// reports holds the commands that print and exit.
var reports = map[command.Name]func(*Dialogue) error{
	command.Top:     (*Dialogue).top,
	command.Stats:   func(d *Dialogue) error { return tell(d.Voice.Stats)(d.Session.Stats(d.Request.Player)) },
	command.History: func(d *Dialogue) error { return tell(d.Voice.History)(d.Session.History(d.Request.Limit)) },
	command.Review: func(d *Dialogue) error {
		return tell(d.Voice.Review)(d.Session.Review(d.Session.Context(), d.Request.Game))
	},
	command.Solve: (*Dialogue).solve,

	command.Challenge: func(d *Dialogue) error {
		return tell(d.Voice.Challenge)(d.Session.OpenChallenge(d.Request.Rules, d.Request.Secret))
	},
	command.Results: func(d *Dialogue) error { return tell(d.Voice.Results)(d.Session.Results(d.Request.Room)) },

	command.Whoami:   func(d *Dialogue) error { d.Voice.Identity(d.Session.Identity()); return nil },
	command.Rename:   (*Dialogue).rename,
	command.Code:     func(d *Dialogue) error { return tell(d.Voice.Code)(d.Session.NewCode()) },
	command.Link:     (*Dialogue).link,
	command.Keys:     func(d *Dialogue) error { return tell(d.Voice.Keys)(d.Session.Keys()) },
	command.Unlink:   (*Dialogue).unlink,
	command.Forget:   (*Dialogue).forget,
	command.Settings: (*Dialogue).settings,

	command.Admin:   (*Dialogue).admin,
	command.Help:    func(d *Dialogue) error { d.Voice.Help(d.Request.Topic); return nil },
	command.Version: func(d *Dialogue) error { d.Voice.Version(d.Version); return nil },
}

// tell hands the result of a call to say, unless the call failed.
func tell[T any](say func(T)) func(T, error) error {
	return func(result T, err error) error {
		if err == nil {
			say(result)
		}
		return err
	}
}

func (d *Dialogue) top() error {
	r := d.Request
	key := arena.BoardKey{Rules: r.Rules, Bots: r.Bots}
	if r.Daily {
		key = d.Session.DailyBoard(r.Rules.Variant, r.Bots)
	}
	d.Voice.Top(d.Session.Top(key, r.Limit))
	return nil
}

func (d *Dialogue) solve() error {
	r, ctx := d.Request, d.Session.Context()
	if r.Secret != "" {
		return tell(func(steps []arena.Step) { d.Voice.Cracked(steps, r.Rules) })(d.Session.Crack(ctx, r.Rules, r.Secret))
	}
	return tell(func(hint arena.Hint) { d.Voice.Solved(hint, r.Rules) })(d.Session.Solve(ctx, r.Rules, r.Rows))
}

func (d *Dialogue) rename() error {
	err := d.Session.Rename(d.Request.Player)
	if err == nil {
		d.Voice.Identity(d.Session.Identity())
	}
	return err
}

func (d *Dialogue) link() error {
	err := d.Session.Link(d.Request.Code)
	if err == nil {
		d.Voice.Identity(d.Session.Identity())
	}
	return err
}

func (d *Dialogue) unlink() error {
	key := d.Request.Fingerprint
	return tell(d.Voice.Done)(Deed{Action: "unlink", Target: key, Sentence: "Unlinked " + key + "."}, d.Session.Unlink(key))
}

func (d *Dialogue) forget() error {
	who := d.Session.Identity()
	deed := Deed{Action: "forget", Target: who.Name, Sentence: "Erased " + who.Name + ", with every key, game and result."}
	if !who.Stored {
		deed.Sentence = "Nothing was stored about you."
	}
	return tell(d.Voice.Done)(deed, d.Session.Forget())
}

func (d *Dialogue) settings() error {
	if d.Request.Reset {
		if err := d.Session.SaveSettings(arena.Settings{}); err != nil {
			return err
		}
	}
	d.Voice.Settings(d.Session.Settings())
	return nil
}

func (d *Dialogue) admin() error {
	admin, err := d.Session.Admin()
	if err != nil {
		return err
	}
	switch d.Request.Action {
	case command.AdminStatus:
		d.Voice.Status(admin.Status())
		return nil
	case command.AdminWho:
		return tell(d.Voice.Who)(admin.Who())
	case command.AdminBans:
		return tell(d.Voice.Bans)(admin.Bans())
	}
	return tell(d.Voice.Done)(adminDeed(admin, d.Request))
}

// adminDeed carries out an action that changes something. One that succeeds has
// found its target, so the name is safe to show.
func adminDeed(admin arena.Admin, r command.Request) (deed Deed, err error) {
	deed = Deed{Action: string(r.Action), Target: r.Player}
	var count int
	switch r.Action {
	case command.AdminSay:
		deed.Sentence, err = "Sent to everyone who is on.", admin.Say(r.Text)
	case command.AdminKick:
		count, err = admin.Kick(r.Player)
		deed.Count, deed.Sentence = &count, "Kicked "+r.Player+" ("+phrase.Plural(count, "connection")+")."
	case command.AdminBan:
		deed.Target, err = admin.Ban(r.Player)
		deed.Sentence = "Banned " + deed.Target + "."
	case command.AdminUnban:
		deed.Sentence, err = "Lifted the ban on "+r.Player+".", admin.Unban(r.Player)
	case command.AdminRename:
		deed.Target, err = admin.Rename(r.Player, r.Text)
		deed.Sentence = r.Player + " is now " + deed.Target + "."
	case command.AdminVoid:
		count, err = admin.Void(r.Player)
		deed.Count, deed.Sentence = &count, "Struck "+phrase.Plural(count, "game")+" of "+r.Player+"."
	}
	return deed, err
}
