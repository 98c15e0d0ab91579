package tui

import tea "charm.land/bubbletea/v2"

// reopener is a screen that closes a game or a seat when Esc leaves it, and can open it again.
type reopener interface{ reopen() error }

// noteEscape remembers where Esc was pressed. A slow link can hold back the rest
// of an arrow key for so long that its first byte is taken for Esc.
func (r *root) noteEscape(key tea.KeyPressMsg) {
	r.backToNotes = nil
	if key.Code == tea.KeyEscape {
		r.escaped = [2]screen{r.screen, r.escaped[0]}
	} else {
		r.escaped = [2]screen{}
	}
}

// undoEscape returns to the screen that the last Esc left, as it was.
func (r *root) undoEscape() tea.Cmd {
	if r.backToNotes != nil {
		r.backToNotes.noting, r.backToNotes = true, nil
	}
	left := r.escaped[0]
	r.escaped = [2]screen{r.escaped[1]}
	if left == nil || left == r.screen {
		return nil
	}
	if closed, ok := left.(reopener); ok {
		if err := closed.reopen(); err != nil {
			r.showArenaError(err)
			return nil
		}
	}
	return r.show(left)
}

func (s *board) reopen() error {
	s.play.Reopen()
	return nil
}

func (s *room) reopen() (err error) {
	switch code := s.view.Room.Code; {
	case s.view.Err != nil:
		err = s.view.Err
	case s.view.Entrant || s.view.Host:
		s.seat, err = s.session.Join(code, "")
	default:
		s.seat, err = s.session.Watch(code)
	}
	return err
}
