package store

import (
	"time"

	"codebreaker/game"
	"codebreaker/internal/rules/lesson"
)

// DoneLesson is a lesson that a player has finished.
type DoneLesson struct {
	Player  int64
	Variant game.Variant
	Topic   string
	DoneAt  time.Time // the first time
}

// DoneLessons lists a player's finished lessons, the latest first.
func (tx *Tx) DoneLessons(player int64) []DoneLesson {
	return all[DoneLesson](tx, selectFrom[DoneLesson]("lessons")+`WHERE player = $1 ORDER BY done_at DESC`, player)
}

// FinishLesson marks a lesson as done, unless it is.
func (tx *Tx) FinishLesson(player int64, variant game.Variant, topic string) {
	tx.insert("lessons", &DoneLesson{player, variant, topic, tx.now}, orSkip)
}

func (im *importer) checkDoneLesson(l DoneLesson) {
	im.player(l.Player)
	im.variant(l.Variant)
	_, known := lesson.On(l.Variant, lesson.Topic(l.Topic))
	im.require(known, "topic must be that of a lesson, not %.40q", l.Topic)
}
