package jsonl

import (
	"cmp"

	"codebreaker/internal/arena"
	"codebreaker/internal/command"
	"codebreaker/internal/dialogue"
)

func (v *voice) Identity(who arena.Identity) {
	v.emit(struct {
		Name  string  `json:"name"`
		Guest bool    `json:"guest"`
		Key   *string `json:"key"`
	}{who.Name, who.Guest, orNull(who.Key)})
}

func (v *voice) Code(code string) { v.emit(map[string]string{"code": code}) }

func (v *voice) Keys(keys []arena.Key) {
	for _, key := range keys {
		v.emit(struct {
			Fingerprint string  `json:"fingerprint"`
			Added       *string `json:"added"`
			InUse       bool    `json:"in_use"`
		}{key.Fingerprint, orNull(stamp(key.AddedAt)), key.InUse})
	}
}

func (v *voice) Settings(s arena.Settings) {
	v.emit(struct {
		Plain      bool   `json:"plain"`
		ASCII      bool   `json:"ascii"`
		NoColor    bool   `json:"no_color"`
		Theme      string `json:"theme"`
		Mastermind rules  `json:"mastermind"`
		Mild       rules  `json:"mild"`
	}{s.Plain, s.ASCII, s.NoColor, cmp.Or(s.Theme, "default"), rulesOf(s.Mastermind), rulesOf(s.Mild)})
}

func (v *voice) Done(deed dialogue.Deed) {
	v.emit(struct {
		Done   string `json:"done"`
		Target string `json:"target,omitzero"`
		Count  *int   `json:"count,omitzero"`
	}{deed.Action, deed.Target, deed.Count})
}

func (v *voice) Status(s arena.Status) {
	v.emit(struct {
		Node          string  `json:"node"`
		Nodes         int     `json:"nodes"`
		UptimeSeconds float64 `json:"uptime_seconds"`
		StoreOK       bool    `json:"store_ok"`
		Online        int     `json:"online"`
		Rooms         int     `json:"rooms"`
		Boards        int     `json:"boards"`
		SolverQueue   int     `json:"solver_queue"`
	}{s.Node, s.Nodes, seconds(s.Uptime), s.StoreOK, s.Online, s.Rooms, s.Boards, s.SolverQueue})
}

func (v *voice) Who(connections []arena.Connection) {
	for _, c := range connections {
		v.emit(struct {
			Name     string  `json:"name"`
			Activity string  `json:"activity"`
			Address  string  `json:"address"`
			Key      *string `json:"key"`
			Node     string  `json:"node"`
			Since    string  `json:"since"`
		}{c.Name, c.Activity, c.Address, orNull(c.Fingerprint), c.Node, stamp(c.Since)})
	}
}

func (v *voice) Bans(bans []arena.Ban) {
	for _, ban := range bans {
		v.emit(struct {
			Target  string `json:"target"`
			Network bool   `json:"network"`
			Since   string `json:"since"`
		}{ban.Target, ban.Network, stamp(ban.Since)})
	}
}

func (v *voice) Help(topic command.Name) {
	for _, page := range command.Pages(topic) {
		v.emit(struct {
			Command command.Name `json:"command"`
			Aliases []string     `json:"aliases"`
			Usage   string       `json:"usage"`
			Summary string       `json:"summary"`
			Options []string     `json:"options"`
		}{page.Name, append([]string{}, page.Aliases...), page.Usage, page.Summary, append([]string{}, page.Options...)})
	}
}

func (v *voice) Version(version string) { v.emit(map[string]string{"version": version}) }
