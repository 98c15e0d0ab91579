package report

import (
	"fmt"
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
	if figures.HeadToHead == nil {
		figures.Name = phrase.OwnName(c.Session)
	}
	c.Say("%s", statsTitle(figures))
	for _, ranked := range figures.Ranked {
		rankedText(c, ranked)
	}
	dailiesText(c, figures)
	if figures.Rooms.Games > 0 {
		c.Say("\nRooms: %s, %d solved", phrase.Plural(figures.Rooms.Games, "game"), figures.Rooms.Wins)
	}
	if r := figures.HeadToHead; r != nil && *r != (stats.Record{}) {
		c.Say("\nHead to head, in duels: you won %d, %s won %d, %d drawn", r.Wins, figures.Name, r.Losses, r.Draws)
	}
	if figures.Puzzles.Solved > 0 {
		c.Say("\nPuzzles: %s; %s", phrase.PuzzleTally(figures.Puzzles.Stats), phrase.PuzzleLevels(figures.Puzzles))
	}
	if figures.Tally.Games > 0 {
		totalsText(c, figures)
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
	var mistake object
	if m := found.mistake; m.Times > 0 {
		mistake = object{"kind", m.Lesson.Topic, "times", m.Times, "games", m.Games, jsonl.Lesson(m.Lesson)}
	}
	var variants, dailies []object
	for _, of := range figures.Variants {
		variants = append(variants, object{"variant", of.Variant, jsonl.Tally(of.Tally, of.Streak)})
		dailies = append(dailies, object{"variant", of.Variant, jsonl.Tally(of.Dailies, of.Streak)})
	}
	var record object
	if r := figures.HeadToHead; r != nil {
		record = object{"wins", r.Wins, "losses", r.Losses, "draws", r.Draws}
	}
	c.emit("name", figures.Name, "guest", figures.Guest, jsonl.Tally(figures.Tally, figures.Streak),
		"variants", variants,
		"boards", jsonl.List(figures.Ranked, rankObject), "ranked", jsonl.List(figures.Ranked, rankedObject),
		"dailies", dailies,
		"rooms", object{"games", figures.Rooms.Games, "solved", figures.Rooms.Wins},
		jsonl.Optional("head_to_head", record),
		jsonl.PuzzleSummary(figures.Puzzles), "struck", figures.VoidedGames, jsonl.Optional("mistake", mistake))
}

// addTally adds a row, unless it would have no games.
func addTally(rows *line.Table, title string, t views.Tally, streak views.Streak) {
	if t.Games > 0 {
		rows.Add(title, t.Games, t.Wins, fmt.Sprintf("%.2f", t.Average), streak.Current, streak.Best)
	}
}

func dailiesText(c *Call, figures stats.Figures) {
	rows := line.Table{Aligns: "lrrrrr"}
	rows.Add("Dailies", "Games", "Wins", "Average", "Streak", "Best streak")
	for _, of := range figures.Variants {
		addTally(&rows, of.Variant.Title(), of.Dailies, of.Streak)
	}
	if len(rows.Rows) > 1 {
		c.Say("")
		rows.Print(c.Out)
	}
}

func totalsText(c *Call, figures stats.Figures) {
	c.Say("\nAll solo games and dailies, ranked or not")
	rows := line.Table{Aligns: "lrrrrr"}
	rows.Add("", "Games", "Wins", "Average", "Daily streak", "Best streak")
	for _, of := range figures.Variants {
		addTally(&rows, of.Variant.Title(), of.Tally, of.Streak)
	}
	if len(rows.Rows) > 2 {
		addTally(&rows, "In all", figures.Tally, figures.Streak)
	}
	rows.Print(c.Out)
	for _, of := range figures.Variants {
		drawn := slices.ContainsFunc(figures.Ranked, func(r stats.Ranked) bool {
			return r.Key.Rules.Variant == of.Variant && r.Tally.Wins == of.Tally.Wins
		})
		if of.Tally.Wins > 0 && !drawn {
			c.Say("\n%s", of.Variant.Title())
			line.PrintHistogram(c.Out, of.Tally, !c.Request.InMenu)
		}
	}
	if figures.VoidedGames > 0 {
		c.Say("\nNot counted: %s that the operator voided.", phrase.Plural(figures.VoidedGames, "game"))
	}
}

func rankObject(r stats.Ranked) object {
	return object{jsonl.Game(r.Key.Rules), "bots", r.Key.Bots, "players", r.Players,
		jsonl.LeaderboardRow(r.Key, r.Row)}
}

func rankedText(c *Call, r stats.Ranked) {
	charts := !c.Request.InMenu // a screen reader would spell them out
	c.Say("\nRanked: %s\n%s", line.LeaderboardTitle(r.Key), line.SkillSentence(r.Key.Rules, r.Row.Skill))
	if r.SolverMean > 0 {
		c.Say("The solver's mean is %.2f.", r.SolverMean)
	}
	c.Say("%s, %s, %.2f guesses on average.",
		phrase.Plural(r.Tally.Games, "game"), phrase.Plural(r.Tally.Wins, "win"), r.Tally.Average)
	c.Say("Number %d of %d by skill%s", r.Row.Rank, r.Players, phrase.If(r.Row.Provisional, " (provisional)"))
	if len(r.Trend) > 0 {
		c.Say("\nTrend: from %.2f to %.2f (lower is better)", r.Trend[0], r.Trend[len(r.Trend)-1])
	}
	if len(r.Trend) > 0 && charts {
		labels, rows := phrase.TrendChart(r.Trend, 41, 4, true)
		for i, row := range rows {
			c.Say("%s |%s", labels[i], row)
		}
	}
	if r.Tally.Wins > 0 {
		c.Say("")
		line.PrintHistogram(c.Out, r.Tally, charts)
	}
}

func rankedObject(r stats.Ranked) object {
	return object{
		jsonl.Game(r.Key.Rules), "bots", r.Key.Bots,
		"games", r.Tally.Games, "wins", r.Tally.Wins, "average", r.Tally.Average,
		"histogram", jsonl.Array(r.Tally.Histogram),
		jsonl.Skill(r.Row.Skill), "trend", r.Trend, "skill_rank", r.Row.Rank,
		jsonl.Optional("solver_mean", r.SolverMean),
	}
}
