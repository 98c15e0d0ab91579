package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"codebreaker/internal/features/hints"
	"codebreaker/internal/features/stats"
	"codebreaker/internal/frontends/command"
	"codebreaker/internal/frontends/jsonl"
	"codebreaker/internal/frontends/line"
	"codebreaker/internal/frontends/phrase"
	"codebreaker/internal/state/views"
)

func init() { reports[command.Stats] = define(fetchStats, statsText, statsJSON) }

// statsSections are the subjects of the text. Each writes nothing if it has nothing to tell.
func (c *Call) statsSections() []func(io.Writer, stats.Figures) {
	return []func(io.Writer, stats.Figures){
		c.rankedText, dailiesText, roomGamesText, headToHeadText, puzzlesText, c.totalsText,
	}
}

// drawsCharts is false in the menu, since a screen reader would spell a chart out.
func (c *Call) drawsCharts() bool { return !c.Request.InMenu }

// playerStats has a mistake only if the figures are the reader's own.
type playerStats struct {
	figures stats.Figures
	mistake hints.Mistake
}

func fetchStats(c *Call) (found playerStats, err error) {
	found.figures, err = stats.Of(c.Session, c.Request.Player)
	if err == nil && found.figures.HeadToHead == nil {
		found.mistake, err = hints.UsualMistake(c.Session.Context(), c.Session)
	}
	return found, err
}

func statsText(c *Call, found playerStats) {
	figures := found.figures
	c.Say("%s", statsTitle(figures))
	for _, section := range c.statsSections() {
		var text strings.Builder
		section(&text, figures)
		if text.Len() > 0 {
			fmt.Fprint(c.Out, "\n", text.String())
		}
	}
	if found.mistake.Times > 0 {
		c.Say("\n%s", phrase.Mistake(found.mistake))
		c.Aside("To take that lesson: %s", c.Session.OwnInvitation(command.LessonWords(found.mistake.Lesson)))
	}
}

func statsTitle(figures stats.Figures) string {
	var others []string
	if figures.Rooms.Games > 0 {
		others = append(others, phrase.Plural(figures.Rooms.Games, "game")+" in rooms")
	}
	if figures.Puzzles.Solved > 0 {
		others = append(others, phrase.Plural(figures.Puzzles.Solved, "puzzle"))
	}
	if figures.VoidedGames > 0 {
		others = append(others, phrase.Plural(figures.VoidedGames, "game")+" that the operator voided")
	}
	switch {
	case figures.Tally.Games > 0:
		return figures.Name
	case others == nil:
		return figures.Name + " has finished no game yet."
	}
	return figures.Name + " has finished " + strings.Join(others, " and ") + "."
}

func statsJSON(c *Call, found playerStats) {
	figures := found.figures
	var mistake jsonl.Object
	if m := found.mistake; m.Times > 0 {
		mistake = jsonl.Object{"kind", m.Lesson.Topic, "times", m.Times, "games", m.Games, jsonl.Lesson(m.Lesson)}
	}
	var variants, dailies []jsonl.Object
	for _, of := range figures.Variants {
		variants = append(variants, jsonl.Object{"variant", of.Variant, jsonl.Tally(of.Tally, of.Streak)})
		dailies = append(dailies, jsonl.Object{"variant", of.Variant, jsonl.Tally(of.Dailies, of.Streak)})
	}
	var record jsonl.Object
	if r := figures.HeadToHead; r != nil {
		record = jsonl.Object{"wins", r.Wins, "losses", r.Losses, "draws", r.Draws}
	}
	c.emit("name", figures.Name, "guest", figures.Guest, jsonl.Tally(figures.Tally, figures.Streak),
		"variants", variants,
		"boards", jsonl.List(figures.Ranked, rankObject), "ranked", jsonl.List(figures.Ranked, rankedObject),
		"dailies", dailies,
		"rooms", jsonl.Object{"games", figures.Rooms.Games, "solved", figures.Rooms.Wins},
		jsonl.Optional("head_to_head", record),
		jsonl.PuzzleSummary(figures.Puzzles), "struck", figures.VoidedGames, jsonl.Optional("mistake", mistake))
}

func dailiesText(w io.Writer, figures stats.Figures) {
	rows := line.Table{Aligns: "lrrrrr"}
	rows.Add("Dailies", "Games", "Wins", "Average", "Streak", "Best streak")
	for _, of := range figures.Variants {
		if t := of.Dailies; t.Games > 0 {
			rows.Add(of.Variant.Title(), t.Games, t.Wins, fmt.Sprintf("%.2f", t.Average), of.Streak.Current, of.Streak.Best)
		}
	}
	if len(rows.Rows) > 1 {
		rows.Print(w)
	}
}

func roomGamesText(w io.Writer, figures stats.Figures) {
	if figures.Rooms.Games > 0 {
		fmt.Fprintf(w, "Rooms: %s, %d solved\n", phrase.Plural(figures.Rooms.Games, "game"), figures.Rooms.Wins)
	}
}

func headToHeadText(w io.Writer, figures stats.Figures) {
	if r := figures.HeadToHead; r != nil && *r != (stats.Record{}) {
		fmt.Fprintf(w, "Head to head, in duels: you won %d, %s won %d, %d drawn\n",
			r.Wins, figures.Name, r.Losses, r.Draws)
	}
}

func puzzlesText(w io.Writer, figures stats.Figures) {
	if figures.Puzzles.Solved > 0 {
		fmt.Fprintf(w, "Puzzles: %s; %s\n", phrase.PuzzleTally(figures.Puzzles.Stats), phrase.PuzzleLevels(figures.Puzzles))
	}
}

func (c *Call) totalsText(w io.Writer, figures stats.Figures) {
	if figures.Tally.Games == 0 {
		return
	}
	fmt.Fprintln(w, "All solo games and dailies, ranked or not")
	rows := line.Table{Aligns: "lrrrrr"}
	rows.Add("", "Games", "Wins", "Average", "Daily streak", "Best streak")
	add := func(title string, tally views.Tally, streak views.Streak) {
		if tally.Games > 0 {
			rows.Add(title, tally.Games, tally.Wins, fmt.Sprintf("%.2f", tally.Average), streak.Current, streak.Best)
		}
	}
	for _, of := range figures.Variants {
		add(of.Variant.Title(), of.Tally, of.Streak)
	}
	if len(rows.Rows) > 2 {
		add("In all", figures.Tally, figures.Streak)
	}
	rows.Print(w)
	for _, of := range figures.Variants {
		drawn := slices.ContainsFunc(figures.Ranked, func(r stats.Ranked) bool {
			return r.Key.Rules.Variant == of.Variant && r.Tally.Wins == of.Tally.Wins
		})
		if of.Tally.Wins > 0 && !drawn {
			fmt.Fprintf(w, "\n%s\n", of.Variant.Title())
			line.PrintHistogram(w, of.Tally, c.drawsCharts())
		}
	}
	if figures.VoidedGames > 0 {
		fmt.Fprintf(w, "\nNot counted: %s that the operator voided.\n", phrase.Plural(figures.VoidedGames, "game"))
	}
}

func rankObject(r stats.Ranked) jsonl.Object {
	return jsonl.Object{jsonl.Game(r.Key.Rules), "bots", r.Key.Bots, "players", r.Players,
		jsonl.LeaderboardRow(r.Key, r.Row)}
}
